"""Which events are sure to come before which, and which can happen at the same time."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.model.counts import at_once
from qlint.model.events import Actor, Event, Op, Risk
from qlint.model.paths import guards
from qlint.model.resolve import ingredients, resolve
from qlint.model.values import Atom, Obj, Unknown, is_const

_MAX_HOPS = 3


def precedes(first: Event, second: Event) -> bool:
    """Whether `first` is over before `second` begins: by order in the code, a start, a join or a signal."""
    return (
        any(event is second or runs_before(event, second) for event in _with_barriers(first))
        and first is not second
    )


def runs_before(first: Event, second: Event) -> bool:
    """By order in the code and by starts alone, without relying on any wait."""
    later: Event | None = second
    while later:
        if later.actor is first.actor:
            return first.seq < later.seq
        if not later.actor.start and first.actor.kind == "main" and not first.actor.start:
            # Imports run before whatever uses them.
            return later.actor.kind != "main" or first.seq < later.seq
        later = later.actor.start
    return False


def _with_barriers(event: Event) -> list[Event]:
    """`event`, and the earliest wait in each other actor that ends only after it."""
    if event.barriers is None:
        earliest = {event.actor: event}
        level = [event]
        for _ in range(_MAX_HOPS):
            waits, level = [wait for done in level for wait in _barriers(done)], []
            for wait in waits:
                if wait.actor is not event.actor and (
                    wait.actor not in earliest or wait.seq < earliest[wait.actor].seq
                ):
                    earliest[wait.actor] = wait
                    level.append(wait)
        event.barriers = list(earliest.values())
    return event.barriers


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


def asks_which_thread(event: Event) -> bool:
    """Whether it happens only after a test of the current thread, so that not every caller gets to it."""
    atoms = (atom for guard in guards(event) for atom in ingredients(guard.test))
    origins = (
        atom.root.origin for atom in atoms if isinstance(atom, Unknown) and isinstance(atom.root, Unknown)
    )
    return any(
        getattr(callee, "name", "") in ("threading.current_thread", "threading.get_ident")
        for origin in origins
        if isinstance(origin, Risk)
        for callee in origin.callee
    )
