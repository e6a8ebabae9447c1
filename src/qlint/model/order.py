"""Which events are sure to come before which, and which can happen at the same time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from qlint.model.conditions import question
from qlint.model.counts import at_once
from qlint.model.events import Actor, Event, Loop, Op
from qlint.model.graph import guards
from qlint.model.values import Atom


def precedes(first: Event, second: Event) -> bool:
    """Whether `first` is over before `second` begins: by order in the code, a start, a join or a signal."""
    return first is not second and any(
        event is second or runs_before(event, second) for event in _with_barriers(first)
    )


def runs_before(first: Event, second: Event) -> bool:
    """By order in the code and by starts alone, without relying on any wait."""
    later: Event | None = second
    while later:
        if later.actor is first.actor:
            return first.seq < later.seq
        if later.actor.called_on == "exit" and first.actor.kind == "main":
            return True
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
        while level:
            waits, level = [wait for done in level for wait in _barriers(done)], []
            for wait in waits:
                if wait.actor is not event.actor and (
                    wait.actor not in earliest or wait.seq < earliest[wait.actor].seq
                ):
                    earliest[wait.actor] = wait
                    level.append(wait)
        event.barriers = list(earliest.values())
    return event.barriers


def _barriers(event: Event) -> Iterator[Event]:
    """Waits in other actors that end only after `event`."""
    yield from event.actor.waits
    if event.actor.ends_before:
        yield event.actor.ends_before
    for op in event.actor.releasers:
        if op.seq > event.seq:
            yield from op.releases


def overlap(first: Event, second: Event, shared: Atom) -> bool:
    if first.actor is second.actor:
        return at_once(first.actor, shared).may_be_several
    if (
        _take_turns(first.actor, second.actor)
        or _has_seen_end(first, second.actor)
        or _has_seen_end(second, first.actor)
    ):
        return False
    return (
        not precedes(first, second) and not precedes(second, first) and not _are_alternatives(first, second)
    )


def _has_seen_end(event: Event, worker: Actor) -> bool:
    """Whether it happens only once `is_alive()` has said no of that very worker."""
    is_single = worker.handle and not worker.loops
    return bool(is_single) and any(worker.handle in call.targets for call in says_ended(event))


def says_ended(event: Event) -> Iterator[Op]:
    """The `is_alive()` calls that have to say no for `event` to happen."""
    for test in guards(event):
        found = question(test.test)
        call = found[0][0].origin if found and found[0][1] is bool and found[1] is not test.holds else None
        if isinstance(call, Op) and call.method == "is_alive":
            yield call


def _are_alternatives(first: Event, second: Event) -> bool:
    """Whether they stem from the two sides of one test, as where work is done in threads or else in turn."""
    starts = {event.actor: event for event in _with_starts(first)}
    other = next((event for event in _with_starts(second) if event.actor in starts), None)
    if other is None:
        return False
    sides = {(t.node, t.place.frame): t.holds for t in guards(starts[other.actor]) if not t.loops}
    return any(sides.get((test.node, test.place.frame)) is (not test.holds) for test in guards(other))


def _with_starts(event: Event) -> Iterator[Event]:
    yield event
    while event.actor.is_spawned and event.actor.start:
        event = event.actor.start
        yield event


def _take_turns(first: Actor, second: Actor) -> bool:
    """A main loop calls back one function at a time, in the thread of the code that set it going."""
    in_main_loop = [actor.called_on == "main thread" for actor in (first, second)]
    others = [actor for actor, is_in in zip((first, second), in_main_loop, strict=True) if not is_in]
    return any(in_main_loop) and all(
        actor.kind in ("main", "caller") and not actor.called_on for actor in others
    )


def share_a_lock(*events: Event) -> bool:
    return bool(set(events[0].locks).intersection(*(event.locks for event in events[1:])))


def share_a_loop(first: Iterable[Loop], second: Iterable[Loop]) -> bool:
    """Events in one loop alternate, whichever comes first in the code."""
    return not set(first).isdisjoint(second)


def is_started_by(actor: Actor, starter: Actor) -> bool:
    return actor is not starter and starter in actor.ancestry()
