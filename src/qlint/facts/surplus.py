"""Acknowledgements with no item behind them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from qlint import library
from qlint.facts import acks, checks, items, workers
from qlint.library import Lineage
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Danger, Event, Op
from qlint.model.handlers import is_caught
from qlint.model.paths import Failure, Start, Step, Throws, follow, is_ruled_out, may_come_to
from qlint.model.queues import Queue, fact, patience

TWICE = "twice"
CANCELLED = library.CANCELLED[0]


class Surplus(NamedTuple):
    ack: Op
    other: Event  # the earlier acknowledgement, or the `get` that failed
    reason: str  # TWICE, or the exception that the `get` raised


def of(queue: Queue, get: Op) -> Iterator[Surplus]:
    if not acks.own_acks(queue, get):
        return
    for found in chain(_after_failed_get(queue, get), _repeated(queue, get)):
        is_second_call = found.reason == TWICE and found.ack is not found.other
        if not (
            _holds_one(queue, get, is_second_call) or _runs_count_down(found.ack, get) or is_ruled_out(get)
        ):
            yield found


def _after_failed_get(queue: Queue, get: Op) -> Iterator[Surplus]:
    if not _may_lead_to_an_ack(queue, get.place.on_error):
        return
    is_cancellable = get.is_awaited and queue.type_at(get).family == "asyncio"
    for exception in dict.fromkeys(
        (*get.failures, *get.endings, *([library.CANCELLED] if is_cancellable else []))
    ):
        for ack in _next_acks(queue, get, get, raising=exception):
            is_checked = (
                checks.checks_of(queue, get)
                or checks.is_asserted(queue, get)
                or checks.was_just_refused(queue, get)
            )
            if exception[0] == CANCELLED or not (patience(get) == "maybe" or is_checked):
                yield Surplus(ack, get, exception[0])


def _repeated(queue: Queue, get: Op) -> Iterator[Surplus]:
    own = acks.own_acks(queue, get)
    if acks.batch_loops(queue, get) or not any(_may_lead_to_an_ack(queue, ack) for ack in own):
        return
    # Errors matter only if a handler acknowledges as well.
    is_in_handler = any(ack.place.caught for ack in own)
    throws = _of_no_particular_class(queue.model.dangers.at_least(CREDIBLE)) if is_in_handler else None
    for item in (*items.possible(queue, get), *items.expected(queue, get)):
        arrivals: dict[Event, list[Step]] = {}
        for step in acks.journey(queue, get, item, throws):
            if queue.does(step.event, "task_done"):
                arrivals.setdefault(step.event, []).append(step)
        for first, steps in arrivals.items():
            yield from (Surplus(ack, first, TWICE) for ack in _next_acks(queue, get, steps, throws))


@fact
def _may_lead_to_an_ack(queue: Queue, start: Event) -> bool:
    return may_come_to(start, lambda e: queue.does(e, "task_done"), lambda e: queue.does(e, "get", "put"))


def _of_no_particular_class(throws: Throws) -> Throws:
    """A handler for one class of error was written for the call that raises it, and not for any other."""

    def unnamed(event: Event) -> Iterator[Failure]:
        for failure in throws(event):
            is_vague = failure.exception is library.ANY_ERROR and failure.danger < Danger.PARSING
            yield failure._replace(exception=library.lineage("Exception")) if is_vague else failure

    return unnamed


def _next_acks(
    queue: Queue, get: Op, start: Start, throws: Throws | None = None, raising: Lineage | None = None
) -> list[Op]:
    """Those that can follow `start` before the consumer takes or puts another item."""
    batches = acks.batch_loops(queue, get)

    def ends(event: Event) -> bool:
        return event in batches or queue.does(event, "task_done", "get", "put")

    steps = follow(start, ends, throws=throws, raising=raising, end=queue.last_event(get.actor))
    return [step.event for step in steps if isinstance(step.event, Op) and step.event.method == "task_done"]


@fact
def _holds_one(queue: Queue, get: Op, is_second_call: bool) -> bool:
    """Whether an earlier item can still be unacknowledged when this `get` is made."""
    earlier = [other for other in queue.calls_by(get.actor, "get") if other is not get]
    for other in earlier:
        if get.place.caught and other.seq < get.seq and _is_acknowledged_in_finally(queue, other, get):
            return True
        reached = {step.event for step in acks.journey(queue, other, items.DATA) if not step.failure}
        # A loop that discards any number of items is not made up for by one more `task_done()`.
        is_sweep = other in reached and any(
            not loop.is_for and loop not in get.own_loops for loop in other.own_loops[-1:]
        )
        if get in reached and not (is_sweep and is_second_call):
            return True
    return False


def _is_acknowledged_in_finally(queue: Queue, get: Op, in_handler: Op) -> bool:
    """Whether the item is still held in a handler, since it is acknowledged only after that."""
    own = [step.event for step in acks.journey(queue, get, items.DATA) if queue.does(step.event, "task_done")]
    return bool(own) and all(ack.place.is_cleanup and ack.seq > in_handler.seq for ack in own)


def _runs_count_down(ack: Op, get: Op) -> bool:
    """A loop of its own that calls `task_done()` until ValueError means to overshoot."""
    expects_error = ack.place.is_guarded and is_caught(ack, library.lineage("ValueError"))
    return expects_error and ack.own_loops[-1:] != get.own_loops[-1:]


def doubts(get: Op, found: Surplus) -> Doubts:
    """It is plainest where both calls are written in one function, or a second one's error is uncaught."""
    ack, other, reason = found
    is_unforeseen = (
        reason == TWICE
        and all(queue.made for queue in ack.queues)
        and not is_caught(ack, library.lineage("ValueError"))
    )
    is_plain = ack is not other and (ack.place.frame is other.place.frame or is_unforeseen)
    if reason == TWICE:
        # A handler that acknowledges again does harm only on an error after the first time.
        is_on_error = ack.place.caught and other.place.caught is not ack.place.caught
        is_remote = is_on_error and ack.place.frame.namespace.is_packaged
        harm, is_plain = doubt(Doubt.FAILURE, unless=not is_remote), is_plain and not is_remote
    else:
        is_cancelled = get.place.has_deadline or workers.is_cancelled(get.actor)
        harm = doubt(Doubt.CALLER, unless=reason != CANCELLED or is_cancelled)
        # A worker whose task nobody holds is cancelled only as its loop ends.
        is_plain &= not harm or not get.actor.is_spawned or workers.is_out_of_hand(get.actor)
    return harm | doubt(Doubt.RECORD, unless=is_plain)
