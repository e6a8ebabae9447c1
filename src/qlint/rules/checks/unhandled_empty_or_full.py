from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.facts import giving_up
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL104", "unhandled-empty-or-full")
def check(queue: Queue) -> Iterator[Hazard]:
    """A call that gives up raises, and something has to catch that."""
    for op in queue.gets + queue.puts:
        if not giving_up.fails_unhandled(queue, op):
            continue
        exception = op.failures[0][0]
        advice = f"handle `{exception}`"
        if wrong := giving_up.mistaken_handler(op):
            message = f"this raises `{exception}`, which the handler for `{wrong}` does not catch"
            if wrong in library.MISSING_ERRORS:
                message = (
                    f"this raises `{exception}`, and the handler then fails, since there is no `{wrong}`"
                )
            yield Hazard(
                op, message, advice, doubts=giving_up.doubts_of_handler(queue, op, wrong), causes=[op]
            )
        elif not giving_up.is_own_result(op):
            state = "empty" if op.method == "get" else "full"
            message = f"this raises `{exception}` when {queue} is {state}, and nothing catches it"
            yield Hazard(op, message, advice, doubts=giving_up.doubts(op), causes=[op])
