from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import pickling
from qlint.model.model import Model
from qlint.rules import Hazard, rule


@rule("QL702", "process-queue-to-pool")
def check(model: Model) -> Iterator[Hazard]:
    """A process queue can be pickled only while a process is being started."""
    for submit in model.ops:
        for queue in pickling.process_queues_in_task(submit) if submit.method == "submit" else ():
            name = f"`{queue.name}`" if queue.name else "a process queue"
            yield Hazard(
                submit,
                f"{name} cannot travel in a pool task's arguments, so the task fails with RuntimeError",
                "use `Manager().Queue()`, or hand the queue to the pool's `initializer`",
                [(queue.made, "it is made here")],
                trace=[
                    (queue.made, "{who} makes a process queue"),
                    (submit, "the pool fails to pickle it, and never runs the task"),
                ],
            )
