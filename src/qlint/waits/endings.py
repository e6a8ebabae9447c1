"""Whether anything ever gets a consumer out of an untimed `get`."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import checks, flags, growth, items, looping, stopping, workers
from qlint.facts.items import Item
from qlint.model.doubts import NO_DOUBTS, Doubt, Doubts, doubt
from qlint.model.events import Actor, Assume, Event, Op, Yield
from qlint.model.order import is_started_by, runs_before
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks, is_never_called, patience
from qlint.model.resolve import ingredients, taken_by
from qlint.model.values import Atom, Const, Derived, Obj, Unknown, objects


class Unsent(NamedTuple):
    """A sentinel that a consumer looks for in vain."""

    test: Assume
    doubts: Doubts


def needs_way_out(queue: Queue, get: Op) -> bool:
    """Whether someone waits for this consumer, while no timeout, cancellation or sentinel ends its loop."""
    if not looping.is_repeated(queue, get) or looping.has_other_exit(queue, get):
        return False
    if checks.checks_of(queue, get):
        return False  # it takes only what it has seen to be there
    if all(_takes_back_a_token(queue, other) for other in queue.gets):
        return False
    worker = get.actor
    waits = (
        wait
        for wait in worker.waits
        if not is_never_called(wait.actor) and not workers.is_left_behind(wait.actor)
    )
    is_needed = any(map(blocks, waits)) or workers.holds_up_exit(worker) or not worker.is_spawned
    # A generator runs in its reader's task, which whoever sets its stop flag cannot cancel.
    is_read_by_a_caller = (
        worker.is_outside
        and flags.stop_flags(queue, get)
        and any(isinstance(event, Yield) for event in worker.events)
    )
    if worker.kind == "task" and any(
        a.kind == "thread" and workers.is_left_behind(a) for a in worker.ancestry()
    ):
        return False  # nobody waits for its loop
    may_be_cancelled = (workers.expects_cancelling(get) and not is_read_by_a_caller) or (
        worker.kind == "task" and workers.is_out_of_hand(worker)
    )
    return is_needed and not may_be_cancelled and get not in stopping.shutdown(queue).gets


def _takes_back_a_token(queue: Queue, get: Op) -> bool:
    """A queue that only counts who is busy is given an item in each round, before one is taken."""
    own = (put for put in queue.calls_by(get.actor, "put") if put.own_loops == get.own_loops)
    return any(len(put.queues) == 1 and runs_before(put, get) for put in own)


def sleeps_through(queue: Queue, get: Op, stop_flags: list[Event]) -> bool:
    """Whether nothing can come after any of these, to make the consumer look at its flag."""
    return not queue.atom.escaped and not any(
        flags.wakes(queue, flag) or _may_cancel(flag, get) for flag in stop_flags
    )


def _may_cancel(flag: Event, get: Op) -> bool:
    """Unread code has started this consumer, and the stopper goes on to cancel tasks that it was given."""
    worker = get.actor
    if not (worker.is_outside and get.is_awaited) or any(isinstance(e, Yield) for e in worker.events):
        return False
    later = (op for op in flag.actor.ops if op.seq > flag.seq and op.own_loops)
    return any(op.method == "cancel" and not objects(op.targets) for op in later)


def is_service(queue: Queue, worker: Actor) -> bool:
    """Whether it is meant to run for ever."""
    return growth.is_fed_for_ever(queue) or not worker.is_spawned or not workers.is_expected_to_end(worker)


def unsent_sentinel(queue: Queue, get: Op) -> Unsent | None:
    for item in () if growth.is_fed_for_ever(queue) else items.expected(queue, get):
        is_sent = _is_ever_sent(queue, item)
        if not is_sent and (isinstance(item.values[0], Obj) or _is_only_way_out(queue, get, item)):
            test = next(test for test in items.tests(queue, get) if test.is_whole and not test.is_truth)
            if not _has_another_source(test.assume, get, item):
                return Unsent(test.assume, doubt(Doubt.VALUE, unless=is_sent is False))
    return None


def _has_another_source(test: Assume, get: Op, marker: Item) -> bool:
    """A helper that gives an item can give the marker by itself, as when it is told to stop."""
    operands = (o for atom in ingredients(test.test) if isinstance(atom, Derived) for o in atom.operands)
    is_in_helper = get.place.frame is not test.place.frame
    return is_in_helper and any(get.result in operand and marker.values[0] in operand for operand in operands)


def _is_only_way_out(queue: Queue, get: Op, item: Item) -> bool:
    return stopping.stops_on(queue, get, item) and not looping.can_end(queue, get, items.DATA)


def _is_ever_sent(queue: Queue, item: Item) -> bool | None:
    """A private marker cannot come from outside, but None can be whatever an unknown call returns."""
    marker = item.values[0]
    if not isinstance(marker, Const | Obj) or getattr(marker, "items", None):
        return True  # a tuple equals any other of the same parts
    answer: bool | None = False
    for put in queue.puts:
        for atom in queue.model.dangers.returned(put.item):
            is_vague = isinstance(atom, Unknown) or type(atom) is Atom
            if atom == marker:
                return True
            if not is_vague or (isinstance(marker, Obj) and not marker.home):
                continue
            if taken_by(atom) or (put.actor.origin.is_outside and not put.own_loops):
                return True
            answer = None
    return answer


def doubts_of_flag(get: Op, stop_flags: list[Event]) -> Doubts:
    """It is plainest where someone is sure to miss the consumer, and the flag is there to stop it."""
    worker = get.actor
    if any(is_started_by(flag.actor, worker) and flag.actor.kind == "thread" for flag in stop_flags):
        return NO_DOUBTS
    is_missed = worker.kind != "callback" and not any(map(workers.is_left_behind, worker.ancestry()))
    is_meant = any(flag.actor.kind != "task" and not flag.place.caught for flag in stop_flags)
    is_in_turn = worker.kind == "caller" and not get.place.event_loop
    return doubt(Doubt.RECORD, unless=is_missed and is_meant and get.own_loops and not is_in_turn)


def doubts(worker: Actor) -> Doubts:
    return doubt(Doubt.CALLER, unless=worker.origin.kind == "main")


def stop_at_exit(queue: Queue, get: Op) -> Event | None:
    """Python joins each thread that is no daemon before it runs `atexit` handlers, so these come too late."""
    worker = get.actor
    if worker.kind != "thread" or not workers.holds_up_exit(worker) or not looping.is_repeated(queue, get):
        return None
    stop, stop_flags = stopping.shutdown(queue), flags.stop_flags(queue, get)
    sentinels = [put for put in stop.puts if get in stop.gets and put.actor not in queue.consumers]
    stops = [*sentinels, *queue.closings, *stop_flags]
    if not stops or not all(event.actor.origin.called_on == "exit" for event in stops):
        return None
    unset = flags.not_yet_set(stop_flags)
    idle = (
        step
        for error in get.failures
        for step in follow(get, lambda event: event is get, unset, raising=error)
    )
    return stops[0] if patience(get) != "maybe" and all(step.event is get for step in idle) else None
