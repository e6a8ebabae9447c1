from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import buffers
from qlint.model.model import Model
from qlint.rules import Hazard, rule


@rule("QL603", "hand-rolled-queue")
def check(model: Model) -> Iterator[Hazard]:
    """`queue.Queue` already does the locking and the waiting."""
    for buffer in buffers.in_use(model):
        container = buffer.container
        message = f"`{container.name or container.kind}` is used as a blocking queue between threads"
        yield Hazard(
            container.made,
            message + (", and two consumers can both see its last item" if buffer.races else ""),
            "use `queue.Queue`",
            [(buffer.add, "filled here"), (buffer.take, "emptied here")],
            doubts=buffer.doubts,
            trace=[
                (buffer.add, "{who} adds one item"),
                (buffer.take, "two consumers see it, and the second finds it gone"),
            ]
            if buffer.races
            else [],
        )
