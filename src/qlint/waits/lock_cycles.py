"""Cycles through one lock: taken twice, or held while the event loop moves on."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from qlint.facts import branches, own_object, threads
from qlint.model.conditions import UNDER_LOCK
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Assume, Bind, Event, Op
from qlint.model.graph import events_between
from qlint.model.locks import is_for_tasks, is_reentrant
from qlint.model.model import Model, model_fact
from qlint.model.order import overlap
from qlint.model.paths import follow
from qlint.model.resolve import is_field
from qlint.model.scopes import Scope
from qlint.model.values import Obj, objects, type_name
from qlint.waits import leaving, table
from qlint.waits.table import Kind


class Nesting(NamedTuple):
    """One actor waits for a lock while it holds one."""

    outer: Op
    held: Obj
    inner: Op
    wanted: Obj


@model_fact
def nestings(model: Model) -> list[Nesting]:
    return [
        Nesting(outer, held, wait.op, wait.on)
        for wait in table.of_kind(model, Kind.LOAN)
        if isinstance(wait.on, Obj) and wait.on.kind != "semaphore"
        for held in objects(wait.op.locks, "lock", "condition")
        if (outer := _acquisition_of(model, held, wait.op))
    ]


def _acquisition_of(model: Model, lock: Obj, event: Event) -> Op | None:
    """Where the actor took a lock that it holds at `event`."""
    own = (op for op in reversed(table.calls_on(model, lock, "acquire")) if op.actor is event.actor)
    return next(
        (op for op in own if op.seq < event.seq and lock not in op.locks and table.lent_by(op) == [lock]),
        None,
    )


def leads_to(outer: Op, event: Event) -> bool:
    if threads.may_be_moved(event, outer):
        return False
    steps = follow(outer, lambda later: later is event, {UNDER_LOCK: True}, end=event.seq)
    return any(step.event is event for step in steps) or bool(event.place.caught)


def taken_twice(model: Model) -> Iterator[Nesting]:
    for nesting in nestings(model):
        outer, lock, inner, wanted = nesting
        if lock is wanted and not is_reentrant(lock) and not table.is_a_signal(model, lock):
            is_same = _is_only_one(lock) or own_object.is_shared_by(outer, inner)
            if (
                is_same
                and not inner.place.is_offloaded > outer.place.is_offloaded
                and leads_to(outer, inner)
                and not _has_asked_if_held(outer, lock, inner)
            ):
                yield nesting


def _has_asked_if_held(outer: Op, lock: Obj, inner: Op) -> bool:
    frame = inner.place.frame
    tests = events_between(inner.actor, max(outer.seq, frame.born), inner.seq)
    return any(isinstance(test, Assume) and branches.asks_if_held(test, lock) for test in tests)


def doubts_of_twice(outer: Op, inner: Op) -> Doubts:
    """The holder may know that what it passes or stores keeps the callee from the lock."""
    is_again = inner.node is outer.node
    is_avoidable = any(
        branches.is_of_an_argument(test)
        or branches.is_of_something_a_helper_sets(test, outer)
        or (is_again and branches.is_of_something_set_since(test, outer))
        for test in branches.in_callees(inner, outer)
    )
    is_plain = not is_avoidable and not threads.is_called_from_any_thread(inner)
    return doubt(Doubt.CALLER, unless=inner.actor.origin.kind == "main") | doubt(
        Doubt.RECORD, unless=is_plain
    )


def _is_only_one(lock: Obj) -> bool:
    """One place in the code makes the locks of all of a class's instances."""
    owner = lock.home.parent if lock.home else None
    if isinstance(owner, Scope) or (owner is None and not lock.is_listed):
        return not lock.made.own_loops
    return not lock.made.loops and not lock.is_listed and lock.made.actor.origin.kind == "main"


class Pause(NamedTuple):
    outer: Op
    lock: Obj
    at: Event
    rival: Op


def held_across_awaits(model: Model) -> Iterator[Pause]:
    """While the holder is suspended, another task can ask for the lock, and that stops the whole loop."""
    loans = table.of_kind(model, Kind.LOAN)
    on_loop = [wait for wait in loans if wait.op.place.event_loop]
    # A task can have a thread take the lock for it.
    for wait in (*on_loop, *(wait for wait in loans if wait.op.place.is_offloaded and not wait.op.is_scoped)):
        outer, lock = wait.op, wait.on
        if not isinstance(lock, Obj) or lock.kind != "lock" or is_for_tasks(lock) or is_reentrant(lock):
            continue
        rivals = (other.op for other in on_loop if other.on is lock and can_meet(outer, other.op, lock))
        if (pause := _first_pause(outer, lock)) and (rival := next(rivals, None)):
            yield Pause(outer, lock, pause, rival)


def doubts_of_pause(outer: Op, lock: Obj, pause: Event) -> Doubts:
    """Callers meet where the first one fetches what all of them are then to share."""
    held = takewhile(lambda e: lock in e.locks, events_between(outer.actor, pause.seq, outer.actor.exit.seq))
    is_kept = any(isinstance(e, Bind) and e.statement is pause.statement and is_field(e.slot) for e in held)
    return doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=is_kept)


def _first_pause(outer: Op, lock: Obj) -> Event | None:
    for event in events_between(outer.actor, outer.seq + 1, outer.actor.exit.seq):
        if lock not in event.locks:
            break
        is_brief = isinstance(event, Op) and event.method == "acquire"
        is_on_its_loop = outer.place.is_offloaded or event.place.event_loop is outer.place.event_loop
        if leaving.can_pause(event) and not is_brief and is_on_its_loop:
            return as_written(event, outer)
    return None


def as_written(event: Event, outer: Op) -> Event:
    """The call in the holder's own function that leads to `event`."""
    calls = (frame.call for frame in event.place.frame.stack() if frame.call)
    return next((call for call in (event, *calls) if call.place.frame is outer.place.frame), event)


def can_meet(first: Op, second: Op, shared: Obj) -> bool:
    """Unread code may make any number of calls at once. A lock that is held round both keeps them apart."""
    is_copied = first.actor.process is not second.actor.process and type_name(shared).startswith("threading.")
    if is_copied or set(first.locks) & set(second.locks):
        return False
    if first.actor is second.actor and first.actor.is_outside:
        return shared.made.actor is not first.actor
    return overlap(first, second, shared)
