from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import crossings
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.waits import forks


@queue_rule("QL701", "thread-queue-across-processes")
def check(queue: Queue) -> Iterator[Hazard]:
    """A child process gets a copy of the queue, or fails to get one at all."""
    if queue.type.family not in ("thread", "asyncio") or not queue.made or forks.has_hook(queue.model):
        return
    for hand_over, use, other_end in crossings.into_processes(queue, queue.made.actor.process):
        yield Hazard(
            hand_over,
            f"{queue} works within one process only, so what is put on one side never reaches the other",
            "use `multiprocessing.Queue`",
            [
                (use, "the child uses it here"),
                (other_end, "the other end is here"),
                (queue.made, "it is made here"),
            ],
            causes=[use],
            trace=[
                (hand_over, "{who} gives the child a copy of the queue"),
                (use, "the child uses its copy"),
                (other_end, "{who} never hears of it"),
            ],
        )
