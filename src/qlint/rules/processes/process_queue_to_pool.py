from __future__ import annotations

from collections.abc import Iterator

from qlint.model.build.spawning import is_for_processes
from qlint.model.facts import payloads
from qlint.model.values import objects
from qlint.model.world import World
from qlint.rules import Report, rule


@rule("QL702", "process-queue-to-pool")
def check(world: World) -> Iterator[Report]:
    """A process queue can be pickled only while a process is being started."""
    for submit in world.ops:
        if submit.method != "submit" or not any(map(is_for_processes, objects(submit.targets))):
            continue
        for made in objects(payloads.pickled(submit.arguments.atoms()), "queue"):
            if made.queue_type and made.queue_type.family == "process":
                yield Report(
                    "error",
                    submit,
                    f"{f'`{made.name}`' if made.name else 'a process queue'} cannot travel in a pool task's arguments, so the task fails with RuntimeError",
                    "use `Manager().Queue()`, or hand the queue to the pool's `initializer`",
                    [(made.made, "it is made here")],
                )
