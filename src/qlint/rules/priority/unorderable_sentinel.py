from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import payloads, ties
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL502", "unorderable-sentinel")
def check(queue: Queue) -> Iterator[Hazard]:
    """A sentinel on a priority queue is compared like any other item."""
    for entry in payloads.entries(queue):
        if tie := ties.marker_tie(queue, entry):
            against = "another like it" if tie.rival is entry else "the other items"
            yield Hazard(
                entry.put,
                f"this sentinel cannot be compared with {against} on {queue}, which raises TypeError",
                "give it the shape of an item and a priority of its own: `(math.inf, next(counter), None)`",
                [(tie.rival.put if tie.rival is not entry else None, "it is compared with this")],
                doubts=ties.doubts_of_tie(entry, tie),
                causes=[entry.put],
            )
