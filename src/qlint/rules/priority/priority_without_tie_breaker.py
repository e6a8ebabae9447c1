from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import ties
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule, safe_pattern

_CURE = "put `(priority, next(counter), item)`, with one `itertools.count()` for all producers"
_OUTCOMES = {
    "unorderable": "the payloads are compared, and that raises TypeError",
    "unknown": "the payloads are compared, which raises TypeError unless they have an order",
    "text": "they come out in the order of their text, not of their arrival",
}


@queue_rule("QL501", "priority-without-tie-breaker")
def check(queue: Queue) -> Iterator[Hazard]:
    """Tuples with equal priorities are compared by what comes next."""
    for entry, (position, rival) in ties.payload_ties(queue):
        kind = entry.columns[position].kind
        if position == 0:
            message = f"the items of {queue} have no order, so a second one raises TypeError"
        else:
            has_clock = any(column.kind == "clock" for column in entry.columns[1:position])
            keys = "priority and time" if has_clock else "priority"
            message = f"when two items of {queue} have the same {keys}, {_OUTCOMES[kind]}"
        yield Hazard(
            entry.put,
            message,
            _CURE,
            [(rival.put if rival is not entry else None, "it can tie with this one")],
            doubts=ties.doubts_of_payload(kind),
            causes=[entry.put],
            for_fix=(queue, entry),
        )
    for entry in ties.untied(queue):
        why = "no two priorities are equal, or the payloads have an order"
        yield safe_pattern(entry.put, f"these items of {queue} have no tie-breaker", _CURE, why)
