"""Waits for an answer or an item that only a background worker gives, and what keeps it from giving one."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from qlint import library
from qlint.facts import flags, replies, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Actor, Danger, Event, Op
from qlint.model.model import Model, model_fact
from qlint.model.order import precedes
from qlint.model.paths import Failure, events_between, events_in, follow, reaches
from qlint.model.values import Obj, objects
from qlint.waits import leaving, table
from qlint.waits.table import Kind, Wait

_WAKING = ("set_result", "set_exception", "cancel", "set", "put", "shutdown")


class Cause(Enum):
    CANCELLED = "is cancelled"
    RAN_OUT = "comes to the end of its input"
    GONE_ALREADY = "has ended already"


class Stranding(NamedTuple):
    wait: Wait
    responder: Actor
    cause: Cause
    at: Event
    doubts: Doubts


class Dependence(NamedTuple):
    """A wait that one worker ends in the ordinary course of things."""

    wait: Wait
    responder: Actor
    answer: Event


@model_fact
def _dependences(model: Model) -> list[Dependence]:
    found = []
    for wait in table.of_kind(model, Kind.ANSWER, Kind.ITEM):
        slot, waiter = wait.on, wait.op.actor
        if (
            not isinstance(slot, Obj)
            or slot.escaped
            or len(objects(wait.op.targets, slot.kind)) > len(wait.op.queues or [1])
        ):
            continue
        responders = [actor for actor in wait.releasers if actor.is_spawned and actor is not waiter]
        # Workers that run the same code are one kind of responder. Two kinds may stand in for each other.
        if (
            len({frozenset(op.node for op in wait.releases if op.actor is actor) for actor in responders})
            != 1
        ):
            continue
        # Any other release may be set off by code that was not read.
        if len(responders) == len(wait.releasers) and _is_needed(waiter):
            for responder in responders:
                own = [release for release in wait.releases if release.actor is responder]
                answer = next((op for op in own if not op.place.caught and not op.place.is_cleanup), own[0])
                found.append(Dependence(wait, responder, answer))
    return found


def _is_needed(waiter: Actor) -> bool:
    return not (workers.is_cancelled(waiter) or workers.is_left_behind(waiter) or waiter.kind == "callback")


def _is_a_request(wait: Wait) -> bool:
    """Whether the waiter, or the call that it follows on, made a slot for this one answer."""
    slot = wait.on
    is_own = isinstance(slot, Obj) and (slot.is_listed or slot.kind == "future" or not slot.home)
    return is_own and isinstance(slot, Obj) and all(loop in slot.made.loops for loop in wait.op.own_loops)


def _wakes(wait: Wait, event: Event) -> bool:
    """A call on a receiver that was not resolved may be on the very thing."""
    if not isinstance(event, Op) or event.method not in _WAKING:
        return False
    return wait.on in event.targets or not objects(event.targets)


def _is_looked_after(responder: Actor) -> bool:
    """Whether someone hears of its end, and can then tell the waiters."""
    heeds = (wait for wait in responder.waits if wait.actor.is_spawned and not responder.cancels)
    return workers.is_watched(responder) or workers.is_out_of_hand(responder) or any(heeds)


def unanswered_on_error(model: Model) -> Iterator[tuple[Dependence, Failure]]:
    """For futures and events. Replies on a queue have `replies`."""
    for dependence in _dependences(model):
        wait, responder, answer = dependence
        if wait.queue or _is_looked_after(responder) or precedes(answer, wait.op):
            continue
        if any(op.actor is wait.op.actor and op.seq < wait.op.seq for op in responder.waits):
            continue
        if failure := _fatal_failure(model, dependence):
            yield dependence, failure


def _fatal_failure(model: Model, dependence: Dependence) -> Failure | None:
    wait, responder, answer = dependence
    last = answer.own_loops[0].end if answer.own_loops else answer.seq
    sweeps = {
        event
        for event in responder.ops
        if _wakes(wait, event) and (event is not answer or not answer.own_loops)
    }
    sweeps -= {
        op
        for op in sweeps
        if op.own_loops[:1] == answer.own_loops[:1] and op.own_loops and not op.place.caught
    }
    gone = leaving.departures(responder.entry, sweeps.__contains__, leaving.errors(model))
    fatal = {
        step.failure
        for step in gone.gone
        if step.is_death or answer.own_loops[:1] != (step.failure and step.failure.event.own_loops[:1])
    }
    return next(
        (
            failure
            for failure in gone.unmended
            if failure in fatal and failure.event.seq <= last and failure.exception[0] not in library.SIGNALS
            if not failure.event.place.caught and not _is_handled_in_full(responder, failure)
        ),
        None,
    )


def _is_handled_in_full(responder: Actor, failure: Failure) -> bool:
    """Whether a handler or a `finally` calls code that was not read, which may tell the waiters."""
    steps = follow(failure.event, _may_tell, raising=failure.exception)
    return any(_may_tell(step.event) for step in steps)


def _may_tell(event: Event) -> bool:
    is_tidying = event.place.caught or event.place.is_cleanup
    return (
        bool(is_tidying)
        and getattr(event, "danger", None) is Danger.CALL
        and bool(getattr(event, "callee", ()))
    )


def left_by_closing(model: Model) -> Iterator[Stranding]:
    for dependence in _dependences(model):
        if _is_looked_after(dependence.responder):
            continue
        if found := _cancelled(dependence) or _ran_out(model, dependence):
            yield found


def _cancelled(dependence: Dependence) -> Stranding | None:
    wait, responder, answer = dependence
    waiter = wait.op.actor
    closings = [
        cancel
        for cancel in responder.cancels
        if responder.kind == "task" and cancel.actor is not waiter and not cancel.place.caught
        if not precedes(wait.op, cancel) and not precedes(answer, cancel)
        if not any(_wakes(wait, op) for op in cancel.actor.ops) and not _starts_another(cancel, responder)
    ]
    if not closings:
        return None
    parting = [op for op in responder.ops if _wakes(wait, op) and (op.place.caught or op.place.is_cleanup)]
    gone = leaving.departures(
        responder.entry, lambda event: event in parting or _may_tell(event), leaving.cancellation
    )
    if not any(failure.exception is library.CANCELLED for failure in gone.unmended):
        return None
    # A stream that has an end marker is meant to end. One without may be read by a task that is cancelled too.
    is_owed = _is_a_request(wait) or bool(wait.queue and replies.end_markers(wait.queue).puts)
    doubts = doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=is_owed)
    return Stranding(wait, responder, Cause.CANCELLED, closings[0], doubts)


def _starts_another(cancel: Op, responder: Actor) -> bool:
    """Whoever replaces the worker leaves someone to answer."""
    starts = {op.actor.start.node for op in responder.ops if op.actor.start}
    return any(event.node in starts for event in cancel.actor.events if event.seq > cancel.seq)


def _ran_out(model: Model, dependence: Dependence) -> Stranding | None:
    """The worker answers from what it reads, and that can end with requests open, or before they are made."""
    wait, responder, answer = dependence
    loop = answer.own_loops[0] if answer.own_loops else None
    if (
        not loop
        or not _is_a_request(wait)
        or wait.op.actor is responder.start.actor
        and wait.on.born < responder.start.seq
    ):
        return None
    inside = events_in(loop)
    is_fed = any(isinstance(event, Op) and event.method == "get" for event in inside)
    if is_fed or not any(model.dangers.of(event).danger >= Danger.SUPPLIED for event in inside):
        return None
    if not reaches(answer, responder.exit):
        return None
    sweeps = [op for op in responder.ops if op.seq > loop.end and _wakes(wait, op)]
    afterwards = events_between(responder, loop.end + 1, responder.exit.seq)
    if not sweeps and not any(getattr(event, "danger", None) is Danger.CALL for event in afterwards):
        return Stranding(wait, responder, Cause.RAN_OUT, loop.head, doubt(Doubt.FAILURE))
    if sweeps and not _can_be_refused(model, wait, responder):
        return Stranding(wait, responder, Cause.GONE_ALREADY, sweeps[0], doubt(Doubt.FAILURE))
    return None


def _can_be_refused(model: Model, wait: Wait, responder: Actor) -> bool:
    """Whether a request that comes late finds out: by a flag, by asking, or by failing to be sent."""
    assert isinstance(wait.on, Obj)
    set_by_responder = {flag for event in responder.events for flag in flags.set_by(event)}
    for actor in {wait.on.made.actor, wait.op.actor}:
        if not set_by_responder.isdisjoint(flags.tested_by(actor)):
            return True
        if any(op.method in ("is_alive", "done") for op in actor.ops):
            return True
        sending = events_between(actor, wait.on.born, wait.op.seq)
        if any(model.dangers.of(event).danger >= CREDIBLE for event in sending):
            return True
    return False
