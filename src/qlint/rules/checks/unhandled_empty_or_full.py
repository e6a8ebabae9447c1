from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Level
from qlint.model.counts import times, total
from qlint.model.events import Op
from qlint.model.facts import checks, growth
from qlint.model.order import (
    precedes,
)
from qlint.model.paths import (
    handlers_above,
    is_caught,
)
from qlint.model.queues import Queue, patience
from qlint.rules import Report, queue_rule


@queue_rule("QL104", "unhandled-empty-or-full")
def check(queue: Queue) -> Iterator[Report]:
    """A call that gives up raises, and something has to catch that."""
    for op in queue.gets + queue.puts:
        if not op.failures or op.is_awaited or patience(op) == "maybe" or checks.is_failure_handled(op):
            continue
        name = op.failures[0][0]
        if (op.method == "put" and not queue.bound) or checks.checks_of(queue, op) or _cannot_fail(queue, op):
            continue
        wrong = [
            n for names in handlers_above(op) for n in names if n.endswith(("Empty", "Full", "TimeoutError"))
        ]
        is_mistaken = bool(wrong) and not any(
            other.failures and is_caught(other, other.failures[0]) for other in op.actor.ops
        )
        if is_mistaken:
            message = f"this raises `{name}`, which the handler for `{wrong[0]}` does not catch"
        elif op.actor.is_outside and not (_is_in_endless_loop(op) and patience(op) == "never"):
            continue  # the exception is the function's own result
        else:
            message = f"this raises `{name}` when {queue} is {'empty' if op.method == 'get' else 'full'}, and nothing catches it"
        # One timed call outside a loop is often meant to fail loudly.
        is_assertion = patience(op) == "timed" and not _is_in_endless_loop(op)
        level: Level = (
            "error"
            if is_mistaken and queue.made
            else "note"
            if is_assertion and not is_mistaken
            else "warning"
        )
        yield Report(level, op, message, f"handle `{name}`", causes=[op])


def _is_in_endless_loop(op: Op) -> bool:
    return op.method == "get" and any(not loop.is_for and not loop.is_counted for loop in op.own_loops)


def _cannot_fail(queue: Queue, op: Op) -> bool:
    if op.method == "put":
        made_room = any(get.actor is op.actor and get.seq < op.seq for get in queue.gets)
        return made_room or growth.fits(queue) or growth.is_throttled(op, queue.atom)
    if any(loop.is_endless for loop in op.own_loops):
        return False
    stocked = [put for put in queue.puts if precedes(put, op)]
    is_signalled = any(o.method in ("wait", "acquire", "get") and o.seq < op.seq for o in op.actor.ops)
    wanted = total(times(get, queue.atom) for get in queue.gets)
    return is_signalled or (
        bool(stocked) and not wanted.exceeds(total(times(put, queue.atom) for put in stocked))
    )
