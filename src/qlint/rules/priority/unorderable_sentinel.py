from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import payloads
from qlint.model.order import (
    precedes,
)
from qlint.model.queues import Queue
from qlint.model.values import Const
from qlint.rules import Report, queue_rule


@queue_rule("QL502", "unorderable-sentinel")
def check(queue: Queue) -> Iterator[Report]:
    """A sentinel on a priority queue is compared like any other item."""
    entries = payloads.entries(queue)
    for entry in entries:
        position = next((i for i, column in enumerate(entry.columns) if payloads.is_marker(column)), None)
        if position is None or any(column.kind == "unknown" for column in entry.columns[1:position]):
            continue
        for other in entries:
            # Equal parts of two tuples are passed over, so only a bare sentinel fails against itself.
            is_alike = not entry.is_bare and [c.values for c in other.columns[position:]] == [
                c.values for c in entry.columns[position:]
            ]
            is_taken_first = any(
                precedes(other.put, join) and precedes(join, entry.put) for join in queue.joins
            )
            if (
                is_alike
                or is_taken_first
                or len(other.columns) <= position
                or not payloads.can_tie(queue, entry, other, position)
            ):
                continue
            is_certain = all(
                isinstance(atom, Const) for column in other.columns[:position] for atom in column.values
            )
            against = "another like it" if other is entry else "the other items"
            yield Report(
                "error" if is_certain else "warning",
                entry.put,
                f"this sentinel cannot be compared with {against} on {queue}, which raises TypeError",
                "give it the shape of an item and a priority of its own: `(math.inf, next(counter), None)`",
                [(other.put if other is not entry else None, "it is compared with this")],
                causes=[entry.put],
            )
            break
