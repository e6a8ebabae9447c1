from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import nobody_else
from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import named, waits
from qlint.waits import processes


@rule("QL705", "dead-process-wait")
def check(model: Model) -> Iterator[Hazard]:
    """A process that dies tells no queue."""
    for dead in processes.waits_on_children(model):
        get, queue = dead.get, dead.queue
        yield Hazard(
            get,
            f"only a child process can end this wait on {queue or named(dead.on, 'an event')}, "
            "so it lasts for ever if the child dies",
            "wait with a timeout, and check that the child is alive between tries",
            [(dead.end, "the child can end here"), (dead.child.start, "it starts here")],
            doubts=dead.doubts,
            absences=[nobody_else(queue, "put")] if queue else [],
            causes=[get],
            trace=[
                (dead.end or dead.child.start, "the child ends before it has sent anything more"),
                waits(get),
            ],
            bug=[dead.child.birth],
            queue=queue,
        )
