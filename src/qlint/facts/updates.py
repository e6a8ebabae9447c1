"""Workers that read, modify and write one object, or one file, with no common lock."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import items, threads, workers
from qlint.model.counts import at_once
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Change, Event, Op, Risk
from qlint.model.graph import events_between
from qlint.model.model import Model
from qlint.model.order import overlap
from qlint.model.resolve import ingredients, resolve, taken_by
from qlint.model.scopes import Frame
from qlint.model.values import Atom, Const, External, Holder, Obj, Unknown, Values, objects


class Collision(NamedTuple):
    write: Change
    other: Change
    doubts: Doubts


def collisions(model: Model) -> Iterator[Collision]:
    for (target, _), changes in _shared_updates(model).items():
        for write in changes:
            if _holds_common_lock(write):
                continue
            between = _between(write)
            if write.place.event_loop and not any(event.suspends for event in between):
                continue
            if write.actor.is_greenlet and not any(threads.may_switch(model, event) for event in between):
                continue
            rivals = (c for c in changes if _may_be_same_key(write, c) and _run_together(write, c, target))
            if other := next(rivals, None):
                # With no call between the read and the write, the interpreter's own lock mostly hides it.
                is_wide = any(isinstance(event, Risk | Op) for event in between)
                is_counted = not at_once(write.actor, write.target[0]).is_unknown
                yield Collision(
                    write,
                    other,
                    doubt(Doubt.RECORD)
                    | doubt(Doubt.ERROR, unless=not write.place.caught)
                    | doubt(
                        Doubt.HARM, unless=is_wide or at_once(write.actor, write.target[0]).may_be_several
                    )
                    | doubt(Doubt.TIMING, unless=is_wide)
                    | doubt(Doubt.COUNT, unless=is_counted),
                )


def _shared_updates(model: Model) -> dict[tuple[Atom, str], list[Change]]:
    """The workers' updates, by object and field."""
    updates: dict[tuple[Atom, str], list[Change]] = {}
    for change in model.events(Change):
        if change.read and change.actor.kind in ("thread", "task") and not _has_own_key(change):
            for target in resolve(change.target, items=False, imports=False):
                if _is_shared(target, change):
                    updates.setdefault((target, change.field), []).append(change)
    return updates


def _holds_common_lock(write: Change) -> bool:
    """A lock that each worker makes for itself shuts nobody out."""
    worker = write.actor.handle
    kept = (lock for lock in objects(write.locks, "lock") if lock.home and lock.home.parent is worker)
    return sum(worker is not None and lock.born > worker.born for lock in kept) < len(write.locks)


def _is_shared(target: Atom, change: Change) -> bool:
    if isinstance(target, Obj):
        is_local = target.kind == "local" or target.made.actor is change.actor
        return not is_local and target is not change.actor.handle
    return isinstance(target, Frame) and (not target.function or target.born < change.actor.entry.seq)


def _run_together(write: Change, other: Change, target: Atom) -> bool:
    if write.actor is not other.actor:
        return write.actor.origin is other.actor.origin and overlap(write, other, target)
    # A closure's variable is shared only by the workers that this one call starts.
    is_in_closure = isinstance(target, Frame) and target.function
    if is_in_closure and not any(loop.head.seq > target.born for loop in write.actor.loops):
        return False
    return workers.is_crowd(write.actor, target)


def _has_own_key(change: Change) -> bool:
    """Whether the key is the worker's own number or name, rather than a constant or a part of the item."""

    def comes_with_the_work(atom: Atom) -> bool:
        is_found_later = atom.born > change.actor.entry.seq and not threads.is_thread_identity(atom)
        return is_found_later or taken_by(atom) is not None

    key = resolve(change.key, items=False, imports=False)
    is_common = len(key) <= 1 and items.are_constants(key)
    return not is_common and not any(map(comes_with_the_work, ingredients(key)))


def _may_be_same_key(first: Change, second: Change) -> bool:
    return first.key == second.key or not items.are_constants(first.key + second.key)


def _between(write: Change) -> list[Event]:
    return events_between(write.actor, write.read.seq + 1, write.seq) if write.read else []


def rewritten_files(model: Model) -> Iterator[Event]:
    """Where several workers write one and the same file from its start."""
    writes: list[tuple[Event, Values]] = [(c, c.target) for c in model.events(Change) if c.how == "rewrite"]
    writes += [(call, call.arguments.get(0, "file")) for call in model.events(Risk) if _opens_to_write(call)]
    for write, path in writes:
        if write.actor.kind not in ("thread", "process") or write.locks:
            continue
        known = resolve(path, items=False)
        is_one_file = len(known) == 1 and not _varies(known[0], write)
        if is_one_file and workers.is_crowd(write.actor, Atom()) and _was_read(known[0], write):
            yield write


def _was_read(path: Atom, write: Event) -> bool:
    """Without that, each worker only writes a whole file of its own making."""
    calls = (call for call in events_between(write.actor, 0, write.seq) if isinstance(call, Risk))
    for call in calls:
        callee = call.callee[0] if call.callee else None
        name, owner = getattr(callee, "name", ""), callee.parent if isinstance(callee, Unknown) else None
        opened = (owner,) if owner else call.arguments.get(0, "file")
        if name in ("open", "read_text", "read_bytes") and path in resolve(opened, items=False):
            return True
    return False


def _opens_to_write(call: Risk) -> bool:
    is_open = any(
        isinstance(callee, External | Holder) and callee.name == "open" for callee in call.callee[:1]
    )
    return is_open and any(
        isinstance(mode, Const) and "w" in str(mode.value) for mode in call.arguments.get(1, "mode")
    )


def _varies(atom: Atom, event: Event) -> bool:
    """Whether each worker can have been given a different one."""
    first = min((loop.head.seq for loop in event.actor.loops), default=0)
    parts = list(ingredients((atom,)))
    for part in parts:
        is_element = isinstance(part, Unknown) and part.key in ("*", 0, 1)
        if part.born >= first or is_element or (isinstance(part, Obj) and part.made.loops):
            return True
        if isinstance(part, Unknown) and part.parent:
            parts.append(part.parent)
    return False
