from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Level
from qlint.model.facts import payloads
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule

_LEVELS: dict[str, Level] = {"unorderable": "error", "unknown": "warning", "text": "note"}
_OUTCOMES = {
    "unorderable": "the payloads are compared, and that raises TypeError",
    "unknown": "the payloads are compared, which raises TypeError unless they have an order",
    "text": "they come out in the order of their text, not of their arrival",
}


@queue_rule("QL501", "priority-without-tie-breaker")
def check(queue: Queue) -> Iterator[Report]:
    """Tuples with equal priorities are compared by what comes next."""
    entries = [entry for entry in payloads.entries(queue) if not payloads.is_marker(entry.columns[-1])]
    for entry in entries:
        last = len(entry.columns) - 1
        for position, column in enumerate(entry.columns):
            # An unknown value in the middle is there to break ties.
            if column.kind == "unique" or (column.kind == "unknown" and 0 < position < last):
                break
            is_payload = column.kind == "unorderable" or (position == last > 0 and column.kind in _LEVELS)
            rival = (
                next((e for e in entries if payloads.can_tie(queue, entry, e, position)), None)
                if is_payload
                else None
            )
            if not rival:
                continue
            has_clock = any(earlier.kind == "clock" for earlier in entry.columns[1:position])
            message = f"when two items of {queue} have the same priority{' and time' * has_clock}, {_OUTCOMES[column.kind]}"
            if position == 0:
                message = f"the items of {queue} have no order, so a second one raises TypeError"
            yield Report(
                _LEVELS[column.kind],
                entry.put,
                message,
                "put `(priority, next(counter), item)`, with one `itertools.count()` for all producers",
                [(rival.put if rival is not entry else None, "it can tie with this one")],
                causes=[entry.put],
                evidence=(queue, entry),
            )
            break
