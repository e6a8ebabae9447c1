from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import sharing
from qlint.model.world import World
from qlint.rules import Report, rule


@rule("QL603", "hand-rolled-queue")
def check(world: World) -> Iterator[Report]:
    """`queue.Queue` already does the locking and the waiting."""
    for container, add, take, races in sharing.buffers(world):
        message = f"`{container.name or container.kind}` is used as a blocking queue between threads"
        yield Report(
            "warning" if races else "note",
            container.made,
            message + (", and two consumers can both see its last item" if races else ""),
            "use `queue.Queue`",
            [(add, "filled here"), (take, "emptied here")],
        )
