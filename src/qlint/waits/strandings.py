"""The ordinary ways in which a worker ends while someone still waits for its answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from qlint.facts import checks, flags, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Actor, Assume, Danger, End, Event, Loop, Op, Risk
from qlint.model.graph import events_between, events_in, guards
from qlint.model.model import Model, model_fact
from qlint.model.order import precedes, runs_before, share_a_lock, share_a_loop
from qlint.model.paths import Failure, follow, reaches, repeats_in
from qlint.model.queues import blocks
from qlint.model.resolve import contents, ingredients, is_field, resolve
from qlint.model.values import Function, Obj, Unknown, objects
from qlint.waits import answers, leaving, replies
from qlint.waits.answers import Dependence
from qlint.waits.table import Wait


class Cause(Enum):
    CANCELLED = "is cancelled"
    TOLD = "is told to stop"
    RAN_OUT = "comes to the end of its input"
    CUT_OFF = "loses its input"
    GONE_ALREADY = "has ended already"


class Stranding(NamedTuple):
    dependence: Dependence
    cause: Cause
    at: Event
    doubts: Doubts


def lost_to_closing(model: Model) -> Iterator[Stranding]:
    for dependence in answers.dependences(model):
        found = _ended_before(dependence) or _cancelled(model, dependence) or _ran_out(model, dependence)
        if found := found or _told_to_stop(model, dependence):
            yield found
    only_if_input_ends = (*answers.dependences_while_open(model), *answers.dependences_in_groups(model))
    yield from filter(None, (_ran_out(model, dependence) for dependence in only_if_input_ends))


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
        responder.entry,
        lambda event: event in parting_words or answers.may_tidy_up(event),
        leaving.cancellation,
    )
    return bool(ends.unmended)


def _told_to_stop(model: Model, dependence: Dependence) -> Stranding | None:
    """The worker leaves its loop on a flag, and neither it nor the closer has a word for those who wait."""
    wait, _, responder, answer = dependence
    if not answer.own_loops or not (dependence.is_a_request or _waits_at_will(wait)):
        return None
    loop, tested = answer.own_loops[0], flags.tested_by(responder)
    for closing, flag, known in flags.settings(model):
        if flag not in tested or closing.actor is responder or not _is_silent(dependence, closing):
            continue
        ends = leaving.departures(loop.head, lambda e: _may_answer(dependence, e), None, known)
        if ends.gone and ends.gone == ends.steps and not _may_see_to_them(model, closing):
            doubts = doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=dependence.is_a_request)
            return Stranding(dependence, Cause.TOLD, closing, doubts)
    return None


def _waits_at_will(wait: Wait) -> bool:
    queue, get = wait.queue, wait.op
    return queue is not None and get.actor.kind == "caller" and not checks.checks_of(queue, get)


def _may_answer(dependence: Dependence, event: Event) -> bool:
    is_work = isinstance(event, Op) and event.method == "get"
    return is_work or dependence.is_woken_by(event) or dependence.is_a_parting_word(event)


def _may_see_to_them(model: Model, closing: Event) -> bool:
    """Whether the closer waits for the requests to be handled, or calls a helper that was not entered."""
    closer = closing.actor
    return any(op.queues and op.method != "put" for op in closer.ops) or any(
        isinstance(call, Risk)
        and any(isinstance(f, Function) for f in call.callee)
        and call.danger is Danger.CALL
        for call in events_between(closer, closing.seq, closer.exit.seq)
    )


def _is_over_by(future: Obj, event: Event) -> bool:
    """Whether it happens only once the future is seen to be done."""
    calls = (getattr(test.test[0], "origin", None) for test in guards(event) if test.holds)
    return any(
        isinstance(op, Op) and op.method in ("done", "cancelled") and future in op.targets for op in calls
    )


def _is_silent(dependence: Dependence, cancel: Event) -> bool:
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
    if is_fed_requests or not reads or not repeats_in(answer, loop):
        return None
    if is_request and (breach := _foreseen_end(model, dependence, loop)):
        return Stranding(dependence, Cause.CUT_OFF, breach.site, doubt(Doubt.FAILURE))
    if not reaches(answer, responder.exit) or _is_one_batch(loop):
        return None
    is_collected = any(batch.made.actor is responder for batch in objects(loop.iterable, "list", "tuple"))
    if is_collected or slot in contents(resolve(loop.iterable, items=False), 2):
        return None  # it goes through requests that it has collected, and not through its input
    if is_request and not _can_end_unanswered(model, dependence, loop):
        return None
    afterwards = events_between(responder, loop.end + 1, responder.exit.seq)
    if sweep := next(filter(dependence.is_woken_by, afterwards), None):
        is_refused = not is_request or _can_be_refused(model, dependence)
        return None if is_refused else Stranding(dependence, Cause.GONE_ALREADY, sweep, doubt(Doubt.FAILURE))
    may_sweep = any(_may_sweep(model, event) for event in afterwards)
    doubts = doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=is_request)
    return None if may_sweep else Stranding(dependence, Cause.RAN_OUT, loop.head, doubts)


def _is_one_batch(loop: Loop) -> bool:
    """A plain `for` over what an `await` has returned runs out after each read, and not with the input."""
    roots = (atom.root for atom in resolve(loop.iterable, items=False) if isinstance(atom, Unknown))
    reads = [getattr(root, "origin", None) for root in roots]
    is_awaited = all(read and (read.suspends or read.place.is_offloaded) for read in reads)
    return bool(reads) and is_awaited and not loop.is_async


def _foreseen_end(model: Model, dependence: Dependence, loop: Loop) -> Failure | None:
    """A failed read for which a handler ends the worker, and does nothing for the open requests."""
    errors = model.dangers.at_least(Danger.SUPPLIED)

    def of_reading(event: Event) -> Iterable[Failure]:
        return errors(event) if loop.head.seq < event.seq < dependence.answer.seq else ()

    def ends(event: Event) -> bool:
        is_parting = event.seq > loop.end or event.place.is_in_handler_or_finally
        return event is loop.head or (
            is_parting and (dependence.is_woken_by(event) or _may_sweep(model, event))
        )

    steps = follow(loop.head, ends, throws=of_reading)
    mended = {
        step.failure for step in steps if step.event is not loop.head and not isinstance(step.event, End)
    }
    left = (step.failure for step in steps if step.event is dependence.responder.exit)
    return next((failure for failure in left if failure and failure not in mended), None)


def _may_sweep(model: Model, call: Event) -> bool:
    """Any call that was not entered may, but for the program's own that leads to no unread code."""
    if not isinstance(call, Risk) or call.danger is not Danger.CALL:
        return False
    is_own = all(isinstance(callee, Function) and callee.parent.namespace.is_member for callee in call.callee)
    return not (call.callee and is_own and model.dangers.of(call).danger < Danger.CALL)


def _can_end_unanswered(model: Model, dependence: Dependence, loop: Loop) -> bool:
    """A loop that tries again until it has answered does not run out."""
    responder = dependence.responder
    asked = flags.tested_by(dependence.slot.made.actor)
    tested = (atom for atom in ingredients(loop.test) if atom in asked)
    is_gated = any(isinstance(atom, Unknown) and is_field(atom) for atom in tested)
    is_gated |= _is_stopped_by_a_waker(model, dependence, loop)

    def is_foreseen(event: Event) -> bool:
        """A flag that ends the loop may also turn new requests away."""
        is_told = is_gated and isinstance(event, Assume) and event.statement is loop.head.node
        return dependence.is_woken_by(event) or (is_told and any(e.seq > loop.end for e in event.next))

    arrivals = (step for step in follow(responder.entry, lambda e: e is loop.head) if step.event is loop.head)
    return any(reaches(step, responder.exit, is_foreseen) for step in arrivals)


def _is_stopped_by_a_waker(model: Model, dependence: Dependence, loop: Loop) -> bool:
    """Whether all who set the loop's flag see to the waiters themselves."""
    tests = (event for event in events_in(loop) if isinstance(event, Assume))
    own = {flag for test in tests if test.statement is loop.head.node for flag in flags.subjects(test)}
    stoppers = {setting.event.actor for setting in flags.settings(model) if setting.flag in own}
    return bool(stoppers) and all(any(map(dependence.is_woken_by, actor.ops)) for actor in stoppers)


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
