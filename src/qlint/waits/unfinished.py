"""Consumers that are stopped while items which were accepted are still queued."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import flags, growth, items, looping, stopping, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Danger, Event, Op, Risk
from qlint.model.order import precedes
from qlint.model.paths import events_between
from qlint.model.queues import Queue
from qlint.model.resolve import contents
from qlint.model.values import objects


class Stop(NamedTuple):
    at: Event
    how: str
    get: Op
    put: Op
    doubts: Doubts


def stops_without_drain(queue: Queue) -> Iterator[Stop]:
    """Any join, size check or second way of taking items is believed to be the drain."""
    is_drained = queue.joins or queue.probes or queue.calls("shutdown") or stopping.shutdown(queue).puts
    if is_drained or len({get.node for get in queue.gets}) != 1 or not queue.puts or not queue.made:
        return
    get = queue.gets[0]
    worker = get.actor
    if not worker.is_spawned or not looping.is_repeated(queue, get) or growth.is_fed_for_ever(queue):
        return
    for at, how in _stops(queue, get):
        pending = [put for put in queue.puts if not precedes(at, put) and not _is_answered(put)]
        is_shown = any(put.actor is at.actor or precedes(put, at) for put in pending)
        is_shown = is_shown or _delivers(queue, worker) or _finishes_what_it_holds(queue, worker)
        if pending and is_shown and not at.place.caught and at.actor is not worker:
            yield Stop(at, how, get, pending[0], _doubts(queue, worker, at, pending))
            return


def _stops(queue: Queue, get: Op) -> Iterator[tuple[Event, str]]:
    worker = get.actor
    yield from ((cancel, "the consumer is cancelled") for cancel in worker.cancels if worker.kind == "task")
    yield from ((flag, "the consumer is told to stop") for flag in flags.stop_flags(queue, get))
    main = worker.origin
    if main.kind == "main" and main.entry.place.frame.namespace.is_script and workers.is_left_behind(worker):
        last = next((put for put in reversed(queue.puts) if put.actor is main), None)
        if last and main.exit.previous and not worker.cancels and not worker.pool:
            yield last, "the program ends"


def _is_answered(put: Op) -> bool:
    """Whoever goes on to wait for something may be waiting for its item to be handled."""
    later = (op for op in put.actor.ops if op.seq > put.seq)
    return any(
        op.method in ("get", "wait", "wait_for") or (op.method == "result" and objects(op.targets, "future"))
        for op in later
    )


def _doubts(queue: Queue, worker: Actor, stop: Event, pending: list[Op]) -> Doubts:
    if _finishes_what_it_holds(queue, worker):
        return doubt(Doubt.TIMING)
    own = [put for put in pending if put.actor is stop.actor or precedes(put, stop)]
    if not own:
        return doubt(Doubt.HARM)
    end = stop.actor.exit.seq if stop in own else stop.seq
    since = max((put.seq for put in own if put.actor is stop.actor), default=0)
    has_paused = any(_passes_time(event) for event in events_between(stop.actor, since + 1, end))
    # What a daemon would only have kept in memory is gone with the program in any case.
    is_missed = stop not in own or _delivers(queue, worker)
    return doubt(Doubt.TIMING) | doubt(Doubt.RECORD) | doubt(Doubt.HARM, unless=is_missed and not has_paused)


def _delivers(queue: Queue, worker: Actor) -> bool:
    """Whether the items go out of the program."""
    return any(queue.model.dangers.of(event).danger is Danger.INPUT_OUTPUT for event in worker.events)


def _passes_time(event: Event) -> bool:
    if isinstance(event, Op):
        return event.method in ("get", "wait", "wait_for", "acquire")
    return isinstance(event, Risk) and (
        event.is_sleep or event.suspends or bool(event.own_loops) or event.danger is Danger.CALL
    )


def _finishes_what_it_holds(queue: Queue, worker: Actor) -> bool:
    """A consumer that delivers its last batch when it is cancelled shows that no item is meant to be lost."""
    get = queue.gets[0]
    parting = (e for e in worker.events if e.place.caught and library.CANCELLED[0] in e.place.caught)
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
