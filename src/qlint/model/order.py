"""Which events are sure to come before which, and which can happen at the same time."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.model.counts import at_once
from qlint.model.events import Actor, Event, Op
from qlint.model.resolve import resolve
from qlint.model.values import Atom, Obj, is_const

_MAX_HOPS = 3


def precedes(first: Event, second: Event, hops: int = 0) -> bool:
    """Whether `first` is over before `second` begins: by order in the code, a start, a join or a signal."""
    later: Event | None = second
    while later:
        if later.actor is first.actor:
            if first.seq < later.seq:
                return True
            if later is second:
                return False
            break
        if not later.actor.start and first.actor.kind == "main" and not first.actor.start:
            # Imports run before whatever uses them.
            return later.actor.kind != "main" or first.seq < later.seq
        later = later.actor.start
    return hops < _MAX_HOPS and any(
        barrier is second or precedes(barrier, second, hops + 1) for barrier in _barriers(first)
    )


def _barriers(event: Event) -> Iterator[Op]:
    """Waits in other actors that end only after `event`."""
    yield from event.actor.waits
    for op in event.actor.ops:
        if op.seq > event.seq:
            yield from op.releases


def overlap(first: Event, second: Event, shared: Atom) -> bool:
    if first.actor is second.actor:
        return at_once(first.actor, shared).may_be_several
    return not precedes(first, second) and not precedes(second, first)


def share_a_lock(*events: Event) -> bool:
    return bool(set(events[0].locks).intersection(*(event.locks for event in events[1:])))


def take_turns(first: Event, second: Event) -> bool:
    """Whether both run on an event loop, where one can only interrupt the other at an `await`."""
    return first.place.event_loop is not None and second.place.event_loop is not None


def is_started_by(actor: Actor, starter: Actor) -> bool:
    return actor is not starter and starter in actor.ancestry()


def is_daemon(actor: Actor) -> bool | None:
    """Whether the program can end without waiting for it. None where a variable decides."""
    handle = actor.handle
    if handle is None or actor.kind == "task" or (actor.pool and actor.pool.kind == "pool"):
        return True
    setting = resolve(handle.stored("daemon") or handle.arguments.get(None, "daemon"), items=False)
    if not setting:
        is_hidden = bool(handle.arguments.rest) or bool(handle.cls and "?" in handle.cls.foreign_bases)
        starter = actor.start.actor if actor.start else actor
        return None if is_hidden else starter.kind == "thread" and not actor.pool and is_daemon(starter)
    return True if is_const(setting, True) else False if is_const(setting, False, None) else None


def is_out_of_hand(actor: Actor) -> bool:
    """Whether code out of sight holds its handle, and so may cancel or watch it."""
    return isinstance(actor.handle, Obj) and actor.handle.escaped


def is_cancelled(actor: Actor) -> bool:
    return any(related.cancels for related in _with_parent_tasks(actor))


def _with_parent_tasks(actor: Actor) -> Iterator[Actor]:
    """Cancelling a task cancels those that it is gathering."""
    yield actor
    for wait in actor.waits if actor.kind == "task" else ():
        if wait.actor.kind == "task":
            yield wait.actor
