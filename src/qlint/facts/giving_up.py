"""Gets and puts that raise Empty or Full rather than wait."""

from __future__ import annotations

from itertools import islice

from qlint import library
from qlint.facts import checks, growth, looping, signatures, waiting
from qlint.model.conditions import Judge
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Danger, Dispatch, Loop, Op
from qlint.model.graph import events_between, guards
from qlint.model.handlers import attempts_above, catches, handlers_above, is_caught
from qlint.model.order import precedes
from qlint.model.paths import repeats_in
from qlint.model.queues import Queue, patience


def fails_unhandled(queue: Queue, op: Op) -> bool:
    """Whether it can give up, with no handler for that and no check before it."""
    if not op.failures or op.is_awaited or _is_checked(queue, op):
        return False
    if checks.is_failure_handled(op) and not (
        queue.made and is_caught_by_chance(op) and _is_expected_to_fail(queue, op)
    ):
        return False
    if (op.method == "put" and not queue.bound) or not _can_be_reached(op):
        return False
    if checks.was_just_refused(queue, op) or checks.is_asserted(queue, op):
        return False
    if queue.made and _is_expected_to_fail(queue, op):
        return True
    if patience(op) == "maybe":
        return False
    return not _has_room(queue, op) if op.method == "put" else not _is_stocked(queue, op)


def is_caught_by_chance(op: Op) -> bool:
    """Whether its own `try` lets the exception through, and a catch-all further out takes it for an error."""
    return all(_is_caught_by_chance(op, failure) for failure in op.failures)


def _is_caught_by_chance(op: Op, failure: library.Lineage) -> bool:
    catchers = (
        (depth, names)
        for depth, attempt in enumerate(attempts_above(op))
        for names, _ in attempt.handlers
        if catches(names, failure)
    )
    depth, names = next(catchers, (0, ()))
    return depth > 0 and not catches(names, failure[:-2])


def _can_be_reached(op: Op) -> bool:
    """Not if the test just before it never comes out that way for this caller."""
    return all(Judge({}).truth(guard.test) is not (not guard.holds) for guard in islice(guards(op), 1))


def _is_checked(queue: Queue, op: Op) -> bool:
    """A check vouches for one item. It does not cover a loop after it that only the failure can end."""
    probes = checks.checks_of(queue, op)
    loop = op.own_loops[-1] if op.own_loops else None
    is_outrun = loop and loop.is_endless and repeats_in(op, loop) and not _is_probed_in(queue, loop)
    return bool(probes) and not is_outrun


def _is_probed_in(queue: Queue, loop: Loop) -> bool:
    return any(loop in probe.own_loops for probe in queue.probes)


def _is_expected_to_fail(queue: Queue, op: Op) -> bool:
    """A handler that can be for nothing else shows that it gives up at times, whatever comes before it."""
    attempt = op.place.on_error
    wrong = mistaken_handler(op) if isinstance(attempt, Dispatch) else None
    if (
        not wrong
        or not isinstance(attempt, Dispatch)
        or not any(wrong in names for names, _ in attempt.handlers)
    ):
        return False
    if wrong in library.QUEUE_ERRORS and wrong.endswith("Empty" if op.method == "get" else "Full"):
        return True  # the right error of the wrong kind of queue
    tried = events_between(op.actor, attempt.seq, attempt.handlers[0][1].seq)
    return not any(queue.model.dangers.of(event).danger >= Danger.SUPPLIED for event in tried)


def _has_room(queue: Queue, put: Op) -> bool:
    made_room = any(op.actor is put.actor and op.seq < put.seq for op in (*queue.gets, *queue.joins))
    if made_room or growth.fits(queue) or growth.is_throttled(queue.model, put, queue.atom):
        return True
    is_stock = queue.made is not None and queue.made.place.frame is put.place.frame
    so_far = (other for other in queue.puts if other is put or not precedes(put, other))
    return is_stock and growth.has_room_for(queue, list(so_far))


def _is_stocked(queue: Queue, get: Op) -> bool:
    if any(loop.is_endless for loop in get.own_loops):
        return False
    if waiting.is_signalled_before(queue, get):
        return True
    earlier = [put for put in queue.puts if precedes(put, get)]
    return bool(earlier) and not queue.times(queue.gets).exceeds(queue.times(earlier))


def mistaken_handler(op: Op) -> str | None:
    """The class in a handler that must be meant for `op`, since it catches nothing from any other call."""
    names = (name for names in handlers_above(op) for name in names)
    wrong = next(
        (name for name in names if name.endswith(("Empty", "Full", "TimeoutError", "WouldBlock"))), None
    )
    raising_it = (other for other in op.actor.ops if other.failures and wrong in other.failures[0])
    attempts = {attempt.node for attempt in attempts_above(op)}
    beside_it = (other for other in raising_it if any(a.node in attempts for a in attempts_above(other)))
    if wrong and not any(is_caught(other, other.failures[0]) for other in beside_it):
        return wrong
    return None


def is_own_result(op: Op) -> bool:
    """A function for others to call may mean to pass the exception on, unless it polls in a loop."""
    is_returned_to = op.actor.is_outside and not (op.actor.called_on and op.method == "get")
    return is_returned_to and not (looping.takes_without_end(op) and patience(op) == "never")


def doubts_of_handler(queue: Queue, op: Op, wrong: str) -> Doubts:
    """A stand-in for a queue may well raise an `Empty` of its own."""
    is_plain = queue.made or wrong in library.QUEUE_ERRORS | library.MISSING_ERRORS or "TimeoutError" in wrong
    return (
        signatures.doubts_of_kind(queue)
        | doubt(Doubt.FAILURE, unless=not is_caught_by_chance(op))
        | doubt(Doubt.RECORD, unless=is_plain)
    )


def doubts(op: Op) -> Doubts:
    """One timed call outside a loop is often meant to fail loudly."""
    is_assertion = patience(op) == "timed" and not looping.takes_without_end(op)
    return doubt(Doubt.HARM if is_assertion else Doubt.TIMING) | doubt(Doubt.RECORD)
