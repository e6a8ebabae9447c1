from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import buffers
from qlint.model.world import World
from qlint.rules import Report, rule


@rule("QL603", "hand-rolled-queue")
def check(world: World) -> Iterator[Report]:
    """`queue.Queue` already does the locking and the waiting."""
    for buffer in buffers.in_use(world):
        container = buffer.container
        message = f"`{container.name or container.kind}` is used as a blocking queue between threads"
        yield Report(
            "warning" if buffer.races else "note",
            container.made,
            message + (", and two consumers can both see its last item" if buffer.races else ""),
            "use `queue.Queue`",
            [(buffer.add, "filled here"), (buffer.take, "emptied here")],
        )
