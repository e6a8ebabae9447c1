"""State that threads share outside any queue."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.model import library
from qlint.model.build.contexts import lock_identity
from qlint.model.counts import at_once
from qlint.model.events import Assume, Change, Event, Op, Risk
from qlint.model.order import overlap, share_a_lock
from qlint.model.paths import events_in, follow, guards
from qlint.model.queues import Queue
from qlint.model.resolve import ingredients, is_field, resolve, taken_by
from qlint.model.scopes import Frame
from qlint.model.values import Atom, Const, Function, Holder, Obj, Unknown, Values, objects
from qlint.model.world import World


class Collision(NamedTuple):
    write: Change
    other: Change
    is_wide: bool  # other code runs between the read and the write, so no lock of the interpreter's hides it


class Buffer(NamedTuple):
    """A list or deque that one thread fills and another waits on."""

    container: Obj
    add: Change
    take: Change
    races: bool


def collisions(world: World) -> Iterator[Collision]:
    updates: dict[tuple[Atom, str], list[Change]] = {}
    for change in world.events(Change):
        if change.read and change.actor.kind in ("thread", "task") and not _has_own_key(change):
            for target in resolve(change.target, items=False, imports=False):
                if _is_shared(target, change):
                    updates.setdefault((target, change.field), []).append(change)
    for (target, _), changes in updates.items():
        for write in changes:
            between = _between(write)
            if _holds_common_lock(write) or (
                write.place.event_loop and not any(event.suspends for event in between)
            ):
                continue
            rivals = (c for c in changes if _may_be_same_key(write, c) and _run_together(write, c, target))
            if other := next(rivals, None):
                yield Collision(write, other, any(isinstance(event, Risk | Op) for event in between))


def _holds_common_lock(write: Change) -> bool:
    """A lock that each worker keeps for itself shuts nobody out."""
    own = [
        lock for lock in objects(write.locks, "lock") if lock.home and lock.home.parent is write.actor.handle
    ]
    return len(own) < len(write.locks)


def _is_shared(target: Atom, change: Change) -> bool:
    if isinstance(target, Obj):
        is_local = target.kind == "local" or target.made.actor is change.actor
        return not is_local and target is not change.actor.handle
    return isinstance(target, Frame) and (not target.function or target.born < change.actor.entry.seq)


def _run_together(write: Change, other: Change, target: Atom) -> bool:
    if write.actor is not other.actor:
        return write.actor.origin is other.actor.origin and overlap(write, other, target)
    if isinstance(target, Frame) and target.function:
        # A closure's variable is shared only by the workers that this one call starts.
        return (
            any(loop.head.seq > target.born for loop in write.actor.loops)
            and at_once(write.actor, target).may_be_several
        )
    return at_once(write.actor, target).may_be_several


def _has_own_key(change: Change) -> bool:
    """Whether the key is the worker's own number or name, rather than a constant or a part of the item."""
    key = resolve(change.key, items=False, imports=False)
    is_common = all(isinstance(atom, Const) for atom in key) and len(key) <= 1
    return not is_common and not any(
        taken_by(atom) or atom.born > change.actor.entry.seq and not _is_identity(atom)
        for atom in ingredients(key)
    )


def _is_identity(atom: Atom) -> bool:
    root = atom.root if isinstance(atom, Unknown) else None
    origin = root.origin if isinstance(root, Unknown) else None
    return isinstance(origin, Risk) and any("threading." in getattr(a, "name", "") for a in origin.callee)


def _may_be_same_key(first: Change, second: Change) -> bool:
    constants = [change.key for change in (first, second) if all(isinstance(a, Const) for a in change.key)]
    return len(constants) < 2 or constants[0] == constants[1]


def _between(write: Change) -> list[Event]:
    start = write.read.seq if write.read else write.seq
    return [event for event in write.actor.events if start < event.seq < write.seq]


def buffers(world: World) -> Iterator[Buffer]:
    uses: dict[Obj, list[Change]] = {}
    for change in world.events(Change):
        if change.how in ("append", "appendleft", "pop", "popleft"):
            for container in objects(resolve(change.target, items=False, imports=False), "list", "deque"):
                uses.setdefault(container, []).append(change)
    for container, changes in uses.items():
        adds = [change for change in changes if change.how in library.ADDING_METHODS]
        for take in (change for change in changes if change.how in library.REMOVING_METHODS):
            add = next((a for a in adds if a.actor is not take.actor and overlap(a, take, container)), None)
            if add and _waits_for(take, container) and not take.place.event_loop:
                is_crowd = take.actor.kind == "thread" and at_once(take.actor, container).may_be_several
                yield Buffer(container, add, take, is_crowd and not _is_checked_under_lock(take, container))
                break


def _waits_for(take: Change, container: Obj) -> bool:
    nearby = events_in(take.own_loops[0]) if take.own_loops else take.actor.events
    is_tested = any(mentions(getattr(event, "test", ()), container) for event in nearby)
    return is_tested and any(
        (isinstance(event, Op) and event.method in ("wait", "wait_for"))
        or (isinstance(event, Risk) and event.is_sleep)
        for event in nearby
    )


def _is_checked_under_lock(take: Change, container: Obj) -> bool:
    tested = [guard for guard in guards(take) if mentions(guard.test, container)]
    return take.place.is_guarded or bool(take.locks and (not tested or share_a_lock(take, tested[0])))


def mentions(test: Values, holder: Holder) -> bool:
    return holder in ingredients(test)


def changes_after(world: World, put: Op) -> Iterator[Change]:
    """Changes that the producer makes to an object which it has already put."""
    parts = [put.item, *(item for made in objects(put.item, "tuple") for item in made.items or ())]
    sent = {made for part in parts for made in objects(part, "list", "dict", "set", "deque", "instance")}
    slots = {getattr(part, "slot", None) for part in parts}

    is_kept = any(slot and is_field(slot) for slot in slots)

    def is_end(event: Event) -> bool:
        if isinstance(event, Change):
            return not sent.isdisjoint(event.target)
        is_wait = isinstance(event, Op) and event.method in ("join", "wait", "result", "get")
        is_rebound = getattr(event, "slot", False) in slots
        is_remade = any(getattr(event, "loop", None) in made.made.loops for made in sent)
        may_rebind = (
            is_kept and isinstance(event, Risk) and any(isinstance(a, Function) for a in event.callee)
        )
        return is_wait or is_rebound or is_remade or may_rebind

    changes = [change for change in world.changes_to(*sent) if change.actor is put.actor]
    is_possible = any(
        change.seq > put.seq or set(change.own_loops) & set(put.own_loops) for change in changes
    )
    for step in follow(put, is_end) if is_possible else ():
        if isinstance(step.event, Change):
            is_record = bool(objects(step.event.target, "instance"))
            if not is_record or any(
                later.event is put
                for later in follow(step, lambda e: e is put or (is_end(e) and not isinstance(e, Change)))
            ):
                yield step.event


def rewritten_files(world: World) -> Iterator[Event]:
    """Where several workers write one and the same file from its start."""
    writes: list[tuple[Event, Values]] = [(c, c.target) for c in world.events(Change) if c.how == "rewrite"]
    for risk in world.events(Risk):
        if risk.callee and getattr(risk.callee[0], "name", "") == "open":
            if any("w" in str(getattr(atom, "value", "")) for atom in risk.arguments.get(1, "mode")):
                writes.append((risk, risk.arguments.get(0, "file")))
    for write, path in writes:
        known = resolve(path, items=False)
        if write.actor.kind in ("thread", "process") and not write.locks and len(known) == 1:
            if not _varies(known[0], write) and at_once(write.actor, Atom()).may_be_several:
                yield write


def _varies(atom: Atom, event: Event) -> bool:
    """Whether each worker can have been given a different one."""
    first = min((loop.head.seq for loop in event.actor.loops), default=0)
    parts = ingredients((atom,))
    return any(
        part.born >= first or (isinstance(part, Unknown) and part.key in ("*", 0, 1)) for part in parts
    )


def locks_taken(acquire: Op) -> Values:
    return lock_identity(acquire.receiver)


def is_called_from_any_thread(op: Op) -> bool:
    """A log handler runs in whichever thread logs."""
    for frame in op.place.frame.stack():
        handlers = [made for made in objects(frame.receiver) if made.cls]
        if frame.function and frame.function.node.name == "emit":
            return any(base.startswith("logging.") for made in handlers for base in made.cls.foreign_bases)  # type: ignore[union-attr]
    return False


def keeps_counts(queue: Queue, change: Change) -> bool:
    """Whether the function that reaches inside also sees to the count and the waiters."""
    function = change.place.frame.function
    start, end = (
        (function.node.start, function.node.end) if function else (change.node.start, change.node.end + 400)
    )
    code = change.module.code[start:end]
    is_counted = "unfinished_tasks" in code or "task_done" in code or not (queue.joins or queue.acks)
    is_silent = change.how in library.REMOVING_METHODS and not queue.bound
    return is_counted and (is_silent or "notify" in code or "_wakeup_next" in code)


def dropping_hooks(queue: Queue) -> Iterator[Event]:
    """The tests in a subclass's `_put` that let an item go unstored."""
    for actor in queue.world.actors:
        is_hook = actor.instance is queue.atom and any(
            e.place.frame.function and e.place.frame.function.node.name == "_put" for e in actor.events[:3]
        )
        if is_hook and not any(isinstance(e, Change) and "unfinished_tasks" in e.field for e in actor.events):
            stored = follow(actor.entry, lambda e: _stores(queue, e))
            if any(step.event is actor.exit for step in stored):
                yield from [event for event in actor.events if isinstance(event, Assume)][:1]


def _stores(queue: Queue, event: Event) -> bool:
    inside = (queue.atom.member("queue"), queue.atom.member("_queue"))
    if isinstance(event, Risk):
        return (
            any(atom in inside for atom in event.arguments.atoms())
            or queue.atom.member("_put") in event.callee
        )
    return isinstance(event, Change) and any(atom in inside for atom in event.target)
