from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import updates
from qlint.model.doubts import Doubt, doubt
from qlint.model.model import Model
from qlint.rules import Hazard, rule


@rule("QL601", "unguarded-shared-state")
def check(model: Model) -> Iterator[Hazard]:
    """The queue's lock protects the queue, and nothing that the workers do with the items."""
    for write, other, doubts in updates.collisions(model):
        yield Hazard(
            write,
            f"several workers update `{write.text}` with no lock, "
            "so one can overwrite what another has added",
            "hold one lock from the read to the write, or have each worker put its results on a queue",
            [
                (write.actor.start, "the workers start here"),
                (other if other.node is not write.node else None, "it is also updated here"),
            ],
            doubts=doubts,
            trace=[
                (write.read, "{who} reads the old value"),
                (other, "{another} updates it"),
                (write, "the first one overwrites that"),
            ],
        )
    for rewrite in updates.rewritten_files(model):
        yield Hazard(
            rewrite,
            "several workers rewrite this file with no lock, so one can wipe out what another has written",
            "hold one lock from the read to the write, or leave the file to a single writer",
            [(rewrite.actor.start, "the workers start here")],
            doubts=doubt(Doubt.TIMING) | doubt(Doubt.RECORD),
            trace=[
                (rewrite, "{who} rewrites the file"),
                (rewrite, "{another} writes back what it read before"),
            ],
        )
