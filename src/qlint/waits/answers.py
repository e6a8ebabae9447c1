"""Waits for an answer or an item that only a background worker gives, and what keeps it from giving one."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from qlint.facts import flags, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Actor, Assume, Danger, Event, Loop, Op, Risk
from qlint.model.graph import calls_tested_before, events_between, events_in, guards
from qlint.model.model import Model, model_fact
from qlint.model.order import precedes, runs_before, share_a_lock, share_a_loop
from qlint.model.paths import Failure, Step, follow, reaches, repeats_in
from qlint.model.queues import blocks
from qlint.model.resolve import ingredients, is_field
from qlint.model.values import Function, Obj, Unknown, objects
from qlint.waits import leaving, replies, table
from qlint.waits.table import Kind, Wait

_WAKING = ("set_result", "set_exception", "cancel", "set", "put", "shutdown")


class Dependence(NamedTuple):
    """A wait that one worker ends in the ordinary course of things."""

    wait: Wait
    slot: Obj
    responder: Actor
    answer: Event

    def is_woken_by(self, event: Event) -> bool:
        """A call on a receiver that was not resolved may be on this very slot."""
        if not isinstance(event, Op):
            return False
        is_closing = self.wait.queue is not None and event in self.wait.queue.closings
        return is_closing or (
            event.method in _WAKING and (self.slot in event.targets or not objects(event.targets))
        )

    def is_a_parting_word(self, event: Event) -> bool:
        """Whether a handler or a `finally` wakes the waiter, or calls code that was not read and may."""
        return _may_tidy_up(event) or (event.place.is_in_handler_or_finally and self.is_woken_by(event))

    @property
    def is_a_request(self) -> bool:
        """Whether the slot is made for this one answer."""
        slot, op = self.slot, self.wait.op
        is_fresh = slot.kind == "future" or ((slot.is_listed or not slot.home) and not any(guards(slot.made)))
        is_collected = slot.kind == "future" and slot.is_listed and all(loop.is_for for loop in op.own_loops)
        return is_fresh and (is_collected or all(loop in slot.made.loops for loop in op.own_loops))


def _may_tidy_up(event: Event) -> bool:
    return isinstance(event, Risk) and event.danger is Danger.CALL and event.place.is_in_handler_or_finally


@model_fact
def _dependences(model: Model) -> list[Dependence]:
    waits = table.of_kind(model, Kind.ANSWER, Kind.ITEM)
    return [found for wait in waits for found in _relied_on(wait) if not _is_looked_after(found.responder)]


def _dependences_while_open(model: Model) -> Iterator[Dependence]:
    """Those of futures that others answer too, but only on closing, or after the worker has failed."""
    for wait in table.of_kind(model, Kind.ANSWER):
        closers = {op.actor for worker in wait.releasers for op in worker.cancels} | {wait.op.actor}
        usual = [op for op in wait.releases if not _turns_down(op, closers)]
        for found in _relied_on(wait._replace(releases=usual)) if 0 < len(usual) < len(wait.releases) else ():
            responder = found.responder
            is_heard_of = workers.is_in_a_group(responder) or workers.is_out_of_hand(responder)
            if not (is_heard_of or _is_awaited_by_a_worker(responder)):
                yield found


def _turns_down(answer: Event, closers: set[Actor]) -> bool:
    is_after_a_failure = workers.is_called_once(answer.actor) and any(
        calls_tested_before(answer, "exception")
    )
    is_refusal = isinstance(answer, Op) and answer.method in ("set_exception", "cancel")
    return is_refusal and (answer.actor in closers or is_after_a_failure)


def _relied_on(wait: Wait) -> Iterator[Dependence]:
    slot, waiter, responders = wait.on, wait.op.actor, wait.releasers
    if not isinstance(slot, Obj) or slot.escaped or not _is_needed(waiter):
        return
    # Unread code may set off anyone else's release, and two kinds of worker may cover for each other.
    kinds = {frozenset(op.node for op in wait.releases if op.actor is actor) for actor in responders}
    if len(kinds) != 1 or not all(actor.is_spawned and actor is not waiter for actor in responders):
        return
    for responder in responders:
        own = [release for release in wait.releases if release.actor is responder]
        answer = next((op for op in own if not op.place.caught and not op.place.is_cleanup), own[0])
        yield Dependence(wait, slot, responder, answer)


def _is_needed(waiter: Actor) -> bool:
    return not (workers.is_cancelled(waiter) or workers.is_left_behind(waiter) or waiter.kind == "callback")


def _is_looked_after(responder: Actor) -> bool:
    """Whether someone hears of its end, and can then tell the waiters."""
    return (
        workers.is_watched(responder)
        or workers.is_out_of_hand(responder)
        or _is_awaited_by_a_worker(responder)
    )


def _is_awaited_by_a_worker(responder: Actor) -> bool:
    return not responder.cancels and any(wait.actor.is_spawned for wait in responder.waits)


def lost_to_errors(model: Model) -> Iterator[tuple[Dependence, Failure]]:
    """Those of futures and events. A queue's sentinel or reply is a last word: see `replies`."""
    for dependence in _dependences(model):
        wait = dependence.wait
        is_collected = precedes(dependence.answer, wait.op)
        if not wait.queue and not is_collected and (failure := _fatal_failure(model, dependence)):
            yield dependence, failure


def _fatal_failure(model: Model, dependence: Dependence) -> Failure | None:
    answer = dependence.answer
    rounds = answer.own_loops[:1]
    last = rounds[0].end if rounds else answer.seq

    def is_last_answer(event: Event) -> bool:
        """One in the worker's loop answers some other request."""
        is_final = not rounds or event.own_loops[:1] != rounds
        return dependence.is_a_parting_word(event) or (is_final and dependence.is_woken_by(event))

    def is_fatal(step: Step, failure: Failure) -> bool:
        is_error = not (failure.is_signal or isinstance(failure.event, Op)) and not failure.event.place.caught
        has_left_loop = step.is_death or not any(loop in rounds for loop in _handler_loops(failure))
        return is_error and failure.event.seq <= last and has_left_loop

    ends = leaving.departures(dependence.responder.entry, is_last_answer, leaving.errors(model))
    fatal = {step.failure for step in ends.gone if step.failure and is_fatal(step, step.failure)}
    return next((failure for failure in ends.unmended if failure in fatal), None)


def _handler_loops(failure: Failure) -> tuple[Loop, ...]:
    return failure.event.place.on_error.own_loops


class Cause(Enum):
    CANCELLED = "is cancelled"
    RAN_OUT = "comes to the end of its input"
    GONE_ALREADY = "has ended already"


class Stranding(NamedTuple):
    dependence: Dependence
    cause: Cause
    at: Event
    doubts: Doubts


def lost_to_closing(model: Model) -> Iterator[Stranding]:
    for dependence in _dependences(model):
        if found := _ended_before(dependence) or _cancelled(model, dependence) or _ran_out(model, dependence):
            yield found
    yield from filter(None, (_ran_out(model, dependence) for dependence in _dependences_while_open(model)))


def _ended_before(dependence: Dependence) -> Stranding | None:
    """The request is made only after the one worker that could answer has been joined."""
    wait, slot, responder, _ = dependence
    joins = (join for join in responder.waits if blocks(join) and runs_before(join, slot.made))
    join = next((join for join in joins if not share_a_loop(join.loops, responder.loops)), None)
    if (
        not join
        or len(wait.releasers) > 1
        or not dependence.is_a_request
        or not _is_reached(dependence, join)
    ):
        return None
    return Stranding(dependence, Cause.GONE_ALREADY, join, doubt(Doubt.VALUE))


def _is_reached(dependence: Dependence, join: Op) -> bool:
    """Whether no flag turns the request away."""
    tested = flags.tested_by(dependence.wait.op.actor)
    setters = (event for actor in (join.actor, dependence.responder) for event in actor.events)
    return tested.isdisjoint(flag for event in setters for flag in flags.set_by(event))


def _cancelled(model: Model, dependence: Dependence) -> Stranding | None:
    wait, _, responder, _ = dependence
    closing = next((cancel for cancel in responder.cancels if _is_silent(dependence, cancel)), None)
    if not closing or responder.kind != "task":
        return None
    if not _leaves_without(model, responder, frozenset(filter(dependence.is_a_parting_word, responder.ops))):
        return None
    # A stream with an end marker is meant to end. One without may be read by a task that is cancelled too.
    is_owed = dependence.is_a_request or (wait.queue and replies.end_markers(wait.queue).puts)
    # Nobody can close what is still being opened, and a waiter that expects to be cancelled mostly is.
    is_opening = responder.birth.actor is wait.op.actor and not wait.op.own_loops
    is_plain = is_owed and not is_opening and not workers.expects_cancelling(wait.op)
    return Stranding(
        dependence, Cause.CANCELLED, closing, doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=is_plain)
    )


@model_fact
def _leaves_without(model: Model, responder: Actor, parting_words: frozenset[Op]) -> bool:
    """When it is cancelled. One walk serves all the waits that it would tell alike."""
    ends = leaving.departures(
        responder.entry, lambda event: event in parting_words or _may_tidy_up(event), leaving.cancellation
    )
    return bool(ends.unmended)


def _is_over_by(future: Obj, event: Event) -> bool:
    """Whether it happens only once the future is seen to be done."""
    calls = (getattr(test.test[0], "origin", None) for test in guards(event) if test.holds)
    return any(
        isinstance(op, Op) and op.method in ("done", "cancelled") and future in op.targets for op in calls
    )


def _is_silent(dependence: Dependence, cancel: Op) -> bool:
    """Whether the closer wakes nobody, and leaves no new worker to answer."""
    wait, _, responder, answer = dependence
    closer = cancel.actor
    if (
        closer is wait.op.actor
        or cancel.place.caught
        or share_a_lock(wait.op, cancel)
        or precedes(wait.op, cancel)
        or precedes(answer, cancel)
        or _is_over_by(dependence.slot, cancel)
    ):
        return False
    # Where the worker answers from within the closing code, any closer does so by some route.
    is_part_of_closing = any(op.node is cancel.node for op in responder.ops)
    is_replaced = any(
        e.seq > cancel.seq and responder.start and e.node is responder.start.node for e in closer.events
    )
    return not (is_part_of_closing or is_replaced or any(map(dependence.is_woken_by, closer.ops)))


def _ran_out(model: Model, dependence: Dependence) -> Stranding | None:
    """The worker answers from what it reads, which can end with requests open, or before they are made."""
    wait, slot, responder, answer = dependence
    is_given_at_start = slot.made.actor is responder.birth.actor and slot.born < responder.birth.seq
    is_request = dependence.is_a_request and (slot.is_listed or not is_given_at_start)
    is_stream = (
        wait.queue and any(loop.is_endless for loop in wait.op.own_loops[-1:]) and len(wait.releases) == 1
    )
    if not answer.own_loops or not (is_request or is_stream):
        return None
    loop = answer.own_loops[0]
    inside = events_in(loop)
    is_fed_requests = any(isinstance(event, Op) and event.method == "get" for event in inside)
    reads = any(model.dangers.of(event).danger >= Danger.SUPPLIED for event in inside)
    if is_fed_requests or not reads or not repeats_in(answer, loop) or not reaches(answer, responder.exit):
        return None
    if any(batch.made.actor is responder for batch in objects(loop.iterable, "list", "tuple")):
        return None  # it goes through requests that it has collected, and not through its input
    if is_request and not _can_end_unanswered(dependence, loop):
        return None
    afterwards = events_between(responder, loop.end + 1, responder.exit.seq)
    if sweep := next(filter(dependence.is_woken_by, afterwards), None):
        is_refused = not is_request or _can_be_refused(model, dependence)
        return None if is_refused else Stranding(dependence, Cause.GONE_ALREADY, sweep, doubt(Doubt.FAILURE))
    calls = (event for event in afterwards if isinstance(event, Risk) and event.danger is Danger.CALL)
    may_sweep = any(not _is_bookkeeping(model, call) for call in calls)
    doubts = doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=is_request)
    return None if may_sweep else Stranding(dependence, Cause.RAN_OUT, loop.head, doubts)


def _is_bookkeeping(model: Model, call: Risk) -> bool:
    """The program's own function, which is outside the slice and calls nothing that is unread."""
    is_own = all(isinstance(callee, Function) and callee.parent.namespace.is_member for callee in call.callee)
    return bool(call.callee) and is_own and model.dangers.of(call).danger < Danger.CALL


def _can_end_unanswered(dependence: Dependence, loop: Loop) -> bool:
    """A loop that tries again until it has answered does not run out."""
    responder = dependence.responder
    asked = flags.tested_by(dependence.slot.made.actor)
    tested = (atom for atom in ingredients(loop.test) if atom in asked)
    is_gated = any(isinstance(atom, Unknown) and is_field(atom) for atom in tested)

    def is_foreseen(event: Event) -> bool:
        """A flag that ends the loop may also turn new requests away."""
        is_told = is_gated and isinstance(event, Assume) and event.statement is loop.head.node
        return dependence.is_woken_by(event) or (is_told and any(e.seq > loop.end for e in event.next))

    arrivals = (step for step in follow(responder.entry, lambda e: e is loop.head) if step.event is loop.head)
    return any(reaches(step, responder.exit, is_foreseen) for step in arrivals)


def _can_be_refused(model: Model, dependence: Dependence) -> bool:
    """Whether a request that comes late finds out: by a flag, by asking, or by failing to be sent."""
    wait, slot, responder, _ = dependence
    told = {flag for event in responder.events for flag in flags.set_by(event)}
    since = slot.made.place.frame.born if slot.made.place.frame.function else slot.born
    return any(
        not told.isdisjoint(flags.tested_by(actor))
        or any(op.method in ("is_alive", "done") for op in actor.ops)
        or any(model.dangers.of(e).danger >= CREDIBLE for e in events_between(actor, since, wait.op.seq))
        for actor in {slot.made.actor, wait.op.actor}
    )
