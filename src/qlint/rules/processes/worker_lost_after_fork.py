from __future__ import annotations

from collections.abc import Iterator

from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.waits import forks


@rule("QL706", "worker-lost-after-fork")
def check(model: Model) -> Iterator[Hazard]:
    """A fork copies the queue, and only the thread that calls it."""
    for start, use, fork, doubts in forks.lost_workers(model):
        yield Hazard(
            start,
            "a forked child lacks the thread that starts here, so what it queues is never taken",
            "start it again in the child: check `os.getpid()`, or use `os.register_at_fork()`",
            [(fork, "the fork is here"), (use, "work is queued here")],
            doubts=doubts,
            causes=[use],
            trace=[
                (start, "{who} starts the thread"),
                (fork, "{who} forks"),
                (use, "the child queues work that nobody takes"),
            ],
        )
