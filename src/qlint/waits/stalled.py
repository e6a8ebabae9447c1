"""Puts that are left waiting for room by the very code that closes the queue's owner."""

from __future__ import annotations

from qlint import library
from qlint.facts import flags, items, looping, stopping, workers
from qlint.model.conditions import Known
from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.events import Event, Op
from qlint.model.order import runs_before, share_a_loop
from qlint.model.paths import Step, follow_lazily, reaches
from qlint.model.queues import Queue, blocks, patience
from qlint.waits import leaving
from qlint.waits.jams import Jam, is_dispensable

_DRAIN_FIRST = "empty the queue while closing, or put with a timeout and test the stop flag between tries"


def jam(queue: Queue, put: Op) -> Jam | None:
    if put.actor in queue.consumers or queue.closings or queue.model.changes_to(queue.atom.member("queue")):
        return None
    return _told_to_stop(queue, put) or _cancelled_in_vain(queue, put) or _sent_after_the_stop(queue, put)


def _told_to_stop(queue: Queue, put: Op) -> Jam | None:
    """A producer that waits for room cannot look at its stop flag, and the closer waits for it."""
    producer = put.actor
    if not producer.is_spawned or not put.own_loops:
        return None
    for wait in filter(blocks, producer.waits):
        is_cancelled = any(runs_before(cancel, wait) for cancel in producer.cancels)
        flag = None if is_cancelled else _flag_before(queue, put, wait)
        if flag and _is_unread_by(queue, put, flag, wait):
            return Jam(
                "closing waits for this producer, and nothing reads the queue any more",
                _DRAIN_FIRST,
                (wait, "closing waits here"),
                nobody_else(queue, "get"),
                doubt(Doubt.TIMING),
            )
    return None


def _flag_before(queue: Queue, put: Op, wait: Op) -> Event | None:
    """Where the waiter sets a flag after which the producer would not put again."""
    tested = flags.tested_by(put.actor)
    for event, flag, known in flags.settings(queue.model):
        if flag in tested and _is_on_the_way(event, wait):
            steps = follow_lazily(put, lambda later: later is put, known)
            if all(step.event is not put for step in steps):
                return event
    return None


def _cancelled_in_vain(queue: Queue, put: Op) -> Jam | None:
    """A task that is cancelled for want of room waits for room again, as it cleans up."""
    producer = put.actor
    if producer.kind != "task" or not put.place.is_in_handler_or_finally:
        return None
    for wait in filter(blocks, producer.waits):
        cancel = next((cancel for cancel in producer.cancels if _is_on_the_way(cancel, wait)), None)
        if cancel and _is_unread_by(queue, put, cancel, wait) and _follows_a_cancellation(queue, put, wait):
            return Jam(
                "it runs after the task is cancelled, when nothing reads the queue any more",
                "skip this put when the task is cancelled, or use `put_nowait()` and make room for it",
                (wait, "the canceller waits for the task here"),
                nobody_else(queue, "get"),
                doubt(Doubt.TIMING),
            )
    return None


def _follows_a_cancellation(queue: Queue, put: Op, wait: Op) -> bool:
    """Whatever flags the canceller has set by then."""

    def arrivals(known: Known | None = None) -> list[Step]:
        steps = follow_lazily(put.actor.entry, lambda event: event is put, known, leaving.cancellation)
        return [step for step in steps if step.event is put]

    told = (known for event, _, known in flags.settings(queue.model) if _is_on_the_way(event, wait))
    failures = (step.failure for step in arrivals() if step.failure)
    return any(failure.exception is library.CANCELLED for failure in failures) and all(map(arrivals, told))


def _sent_after_the_stop(queue: Queue, put: Op) -> Jam | None:
    """The sentinel needs room, but a flag has just told the consumers to take nothing more."""
    sender = put.actor
    is_given_up = sender.is_spawned and workers.is_daemon(sender) and not any(map(blocks, sender.waits))
    data = stopping.data_puts(queue)
    if not data or put in data or is_given_up or is_dispensable(queue, sender):
        return None
    stops = [_stop_of(queue, get, put) for get in queue.gets]
    if not stops or not all(stops):
        return None
    return Jam(
        "the consumers have just been told to stop, and make no more room",
        "use `put_nowait()` and pass over `Full`, or let the sentinel alone stop the consumers",
        (stops[0], "they are told here"),
        nobody_else(queue, "get"),
        doubt(Doubt.TIMING),
    )


def _is_unread_by(queue: Queue, put: Op, stop: Event, wait: Op) -> bool:
    """Whether each reader has stopped by then. Callers are believed to close once they have read enough."""
    closer = wait.actor
    return bool(queue.gets) and all(
        _has_broken_off(queue, get, put, stop, wait)
        if get.actor is closer
        else _stop_of(queue, get, wait) or (_reads_at_will(get) and closer.kind == "caller")
        for get in queue.gets
    )


def _reads_at_will(get: Op) -> bool:
    """A caller that first asks for what it gets leaves nothing unread."""
    asks = any(op.method == "put" and op.seq < get.seq for op in get.actor.ops)
    return get.actor.kind == "caller" and not get.actor.called_on and not asks


def _has_broken_off(queue: Queue, get: Op, put: Op, stop: Event, wait: Op) -> bool:
    """Whether the closer's own reading is work that it leaves unfinished, and not a last sweep."""
    if patience(get) == "never" or get.seq > stop.seq or get.place.is_in_handler_or_finally:
        return False
    if wait.place.is_cleanup:
        return bool(get.own_loops)
    may_be_all = all(map(looping.is_bounded, (*get.own_loops, *put.own_loops)))
    may_be_last = bool(items.tests(queue, get)) and not stopping.shutdown(queue).puts
    is_cut_short = blocks(get) and not may_be_last and items.leads_to(queue, get, wait, "get")
    return is_cut_short and not may_be_all and not share_a_loop(get.own_loops, wait.own_loops)


def _stop_of(queue: Queue, get: Op, moment: Event) -> Event | None:
    """Where the actor of `moment` has stopped this worker, with whatever is queued left there."""
    worker = get.actor
    cancels = worker.cancels if worker.kind == "task" else ()
    stops = (*flags.stop_flags(queue, get), *cancels) if worker.is_spawned else ()
    return next((stop for stop in stops if _is_on_the_way(stop, moment)), None)


def _is_on_the_way(event: Event, later: Event) -> bool:
    return event.actor is later.actor and event.seq < later.seq and reaches(event, later)
