"""Consumers that are stopped while items which were accepted are still queued."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import flags, growth, items, looping, stopping, threads, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Danger, Event, Op, Risk
from qlint.model.graph import events_between
from qlint.model.order import precedes
from qlint.model.paths import repeats_in
from qlint.model.queues import Queue
from qlint.model.resolve import contents
from qlint.model.values import is_const, objects

_UNAWAITED = "the program can end without waiting for this consumer,"


class Stop(NamedTuple):
    at: Event
    how: str
    get: Op
    put: Op
    doubts: Doubts


def stops_without_drain(queue: Queue) -> Iterator[Stop]:
    """A join, a look at the size or a second way of taking items is believed to be the drain."""
    is_drained = (
        _is_joined_unseen(queue)
        or len(queue.closings) > len(_discarding(queue))
        or stopping.shutdown(queue).puts
    )
    ways = {(get.node, *(loop.head.node for loop in get.own_loops[:1])) for get in queue.gets}
    if is_drained or len(ways) != 1 or not queue.puts or not queue.made:
        return
    get = queue.gets[0]
    worker = get.actor
    if not worker.is_spawned or not looping.is_repeated(queue, get) or growth.is_fed_for_ever(queue):
        return
    for at, moment, how in _stops(queue, get):
        pending = [put for put in queue.puts if not precedes(moment, put) and not _is_answered(put)]
        if not pending or moment.place.caught or moment.actor is worker or _is_an_abort(queue, moment):
            continue
        if any(_may_come_first(drain, moment) for drain in (*queue.joins, *queue.probes)):
            continue
        if (doubts := _doubts(queue, worker, moment, pending)) is not None:
            yield Stop(at, how, get, pending[0], doubts)
            return


def _may_come_first(drain: Op, stop: Event) -> bool:
    """Callers can flush before they close. At exit it is too late for that."""
    is_only_shown = drain.method != "join" and not drain.result.tests
    return stop.actor.called_on != "exit" or not (drain.actor.kind == "caller" or is_only_shown)


def _is_joined_unseen(queue: Queue) -> bool:
    """By `join()` on another from the same place, or by code that reads its count of open items."""
    if not queue.acks:
        return False
    others = (other for other in queue.model.queues if other is not queue)
    alike = (other for other in others if other.made and queue.made and other.made.node is queue.made.node)
    return ".unfinished_tasks" in queue.acks[0].module.uses().names or any(other.joins for other in alike)


def _discarding(queue: Queue) -> list[Op]:
    return [op for op in queue.closings if queue.type.close_discards and op.written != "shutdown"]


def _stops(queue: Queue, get: Op) -> Iterator[tuple[Event, Event, str]]:
    """Where each is shown, the moment at which it takes effect, and what happens."""
    worker = get.actor
    yield from ((op, op, "the consumer is cancelled") for op in worker.cancels if worker.kind == "task")
    yield from ((flag, flag, "the consumer is told to stop") for flag in flags.stop_flags(queue, get))
    yield from ((op, op, "the queue is closed") for op in _discarding(queue))
    main = worker.process or worker.origin
    is_program = main.kind == "process" or (
        main.kind == "main" and main.entry.place.frame.namespace.is_script
    )
    is_dropped = workers.is_left_behind(worker) and not (worker.cancels or worker.pool or worker is main)
    if is_program and is_dropped and worker.start and main.exit.previous and queue.calls_by(main, "put"):
        yield worker.start, main.exit, _UNAWAITED
    elif is_dropped and worker.start and worker.kind == "thread" and _holds_log_records(queue):
        yield worker.start, queue.puts[0].actor.exit, _UNAWAITED


def _holds_log_records(queue: Queue) -> bool:
    """A program logs until it exits, and its last records matter most."""
    return all(put.actor.kind == "caller" and threads.is_called_from_any_thread(put) for put in queue.puts)


def _is_an_abort(queue: Queue, stop: Event) -> bool:
    """Whoever wakes the consumer with a marker, and does not let that stop it, wants it gone at once."""
    later = (put for put in queue.calls_by(stop.actor, "put") if put.seq > stop.seq)
    return any(all(map(items.is_fixed, items.sent(put))) for put in later)


def _is_answered(put: Op) -> bool:
    """Whoever goes on to wait for a reply is waiting for its item to be handled."""
    later = (op for op in put.actor.ops if op.seq > put.seq)
    return any(op.method == "get" or (op.method == "result" and _is_a_reply(op)) for op in later)


def _is_a_reply(wait: Op) -> bool:
    return any(not future.actor for future in objects(wait.targets, "future"))


def _doubts(queue: Queue, worker: Actor, stop: Event, pending: list[Op]) -> Doubts | None:
    """None where nothing shows that any item is queued, or that one would be missed."""
    # A method that flushes the queue shows that its items are meant to get through.
    if queue.joins or _finishes_what_it_holds(queue, worker) or _holds_log_records(queue):
        return doubt(Doubt.TIMING)
    own = [put for put in pending if precedes(put, stop)]
    if not own:
        return doubt(Doubt.HARM) if _delivers(queue, worker) else None
    since = max((put.seq for put in own if put.actor is stop.actor), default=0)
    is_graceful = any(wait.actor is stop.actor and wait.seq > stop.seq for wait in worker.waits)
    between = events_between(stop.actor, since + 1, stop.seq)
    has_paused = any(map(_waits if is_graceful else _passes_time, between))
    # What a daemon would only have kept in memory is gone with the program in any case.
    is_missed = stop is not stop.actor.exit or _delivers(queue, worker)
    return doubt(Doubt.TIMING) | doubt(Doubt.RECORD) | doubt(Doubt.HARM, unless=is_missed and not has_paused)


def _delivers(queue: Queue, worker: Actor) -> bool:
    """Whether the items go out of the program."""
    return any(queue.model.dangers.of(event).danger is Danger.INPUT_OUTPUT for event in worker.events)


def _waits(event: Event) -> bool:
    if isinstance(event, Op):
        return event.method in ("get", "wait", "wait_for", "acquire")
    if isinstance(event, Risk) and event.is_sleep:
        return not is_const(event.arguments.get(0), 0)
    return isinstance(event, Risk) and event.suspends


def _passes_time(event: Event) -> bool:
    is_work = isinstance(event, Risk) and (
        event.is_sleep or bool(event.own_loops) or event.danger is Danger.CALL
    )
    return is_work or _waits(event)


def _finishes_what_it_holds(queue: Queue, worker: Actor) -> bool:
    """A consumer that delivers its last batch when it is cancelled shows that no item is meant to be lost."""
    get = queue.gets[0]
    parting = (e for e in worker.events if e.place.caught and library.CANCELLED[0] in e.place.caught)
    parting = (e for e in parting if not e.own_loops or not repeats_in(e, e.own_loops[0]))
    return any(
        items.comes_from(
            tuple(
                contents(
                    event.arguments.atoms() if isinstance(event, Risk) else getattr(event, "values", ()), 2
                )
            ),
            get,
        )
        for event in parting
    )
