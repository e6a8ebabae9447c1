"""Waits for an answer or an item that only a background worker gives, and errors that keep it from that."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import workers
from qlint.model.events import Actor, Danger, Event, Loop, Op, Risk
from qlint.model.graph import calls_tested_before, guards
from qlint.model.model import Model, model_fact
from qlint.model.order import precedes
from qlint.model.paths import Failure, Step
from qlint.model.values import Obj, objects
from qlint.waits import leaving, table
from qlint.waits.table import Kind, Wait

WAKING = ("set_result", "set_exception", "cancel", "set", "put", "shutdown")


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
            event.method in WAKING and (self.slot in event.targets or not objects(event.targets))
        )

    def is_a_parting_word(self, event: Event) -> bool:
        """Whether a handler or a `finally` wakes the waiter, or calls code that was not read and may."""
        return may_tidy_up(event) or (event.place.is_in_handler_or_finally and self.is_woken_by(event))

    @property
    def is_a_request(self) -> bool:
        """Whether the slot is made for this one answer."""
        slot, op = self.slot, self.wait.op
        record = slot.home.parent if slot.home else None
        is_in_a_record = isinstance(record, Obj) and record.is_listed and record.made.actor is op.actor
        is_apart = slot.is_listed or not slot.home or is_in_a_record
        is_fresh = slot.kind == "future" or (is_apart and not any(guards(slot.made)))
        is_collected = slot.kind == "future" and slot.is_listed and all(loop.is_for for loop in op.own_loops)
        return is_fresh and (is_collected or all(loop in slot.made.loops for loop in op.own_loops))

    @property
    def is_a_handshake(self) -> bool:
        """Whether the waiter has just started the worker, and waits for it to finish setting up."""
        start, op = self.responder.start, self.wait.op
        if start is None or start.actor is not op.actor or self.answer.own_loops:
            return False
        waits = (wait for wait in op.actor.ops if wait.method in library.WAITING_METHODS)
        return next((wait for wait in waits if wait.seq > start.seq), None) is op


def may_tidy_up(event: Event) -> bool:
    return isinstance(event, Risk) and event.danger is Danger.CALL and event.place.is_in_handler_or_finally


@model_fact
def _all(model: Model) -> list[Dependence]:
    return [found for wait in table.of_kind(model, Kind.ANSWER, Kind.ITEM) for found in _relied_on(wait)]


@model_fact
def dependences(model: Model) -> list[Dependence]:
    return [found for found in _all(model) if not _is_looked_after(found.responder)]


def dependences_while_open(model: Model) -> Iterator[Dependence]:
    """Those of futures that others answer too, but only on closing, or after the worker has failed."""
    for wait in table.of_kind(model, Kind.ANSWER):
        closers = {op.actor for worker in wait.releasers for op in worker.cancels} | {wait.op.actor}
        usual = [op for op in wait.releases if not _turns_down(op, closers)]
        for found in _relied_on(wait._replace(releases=usual)) if 0 < len(usual) < len(wait.releases) else ():
            responder = found.responder
            is_heard_of = workers.is_in_a_group(responder) or workers.is_out_of_hand(responder)
            if not (is_heard_of or _is_awaited_by_a_worker(responder)):
                yield found


def dependences_in_groups(model: Model) -> Iterator[Dependence]:
    """A task group hears of a worker's error, and of no other end while the rest of it goes on."""
    for found in _all(model):
        is_in_a_group = found.wait.kind is Kind.ANSWER and workers.is_in_a_group(found.responder)
        if is_in_a_group and not _is_awaited_by_a_worker(found.responder):
            yield found


def _turns_down(answer: Event, closers: set[Actor]) -> bool:
    is_after_a_failure = workers.is_called_once(answer.actor) and any(
        calls_tested_before(answer, "exception")
    )
    is_refusal = isinstance(answer, Op) and answer.method in ("set_exception", "cancel")
    return is_refusal and (answer.actor in closers or is_after_a_failure)


def _relied_on(wait: Wait) -> Iterator[Dependence]:
    wait = _without_answers_on_the_spot(wait)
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


def _without_answers_on_the_spot(wait: Wait) -> Wait:
    """A waiter may run the worker's code to answer itself. If it still waits, that has not happened."""
    shared = {release.node for release in wait.releases if release.actor.is_spawned}
    own = {
        op for op in wait.releases if op.actor is wait.op.actor and op.seq < wait.op.seq and op.node in shared
    }
    return wait._replace(releases=[op for op in wait.releases if op not in own]) if own else wait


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
    for dependence in dependences(model):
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
