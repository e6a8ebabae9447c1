"""Lists and deques that are made to do the work of a blocking queue."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Assume, Change, Event, Op, Risk
from qlint.model.graph import events_in, guards
from qlint.model.model import Model
from qlint.model.order import overlap, share_a_lock
from qlint.model.resolve import ingredients, resolve
from qlint.model.values import Obj, objects


class Buffer(NamedTuple):
    """A list or deque that one thread fills and another waits on."""

    container: Obj
    add: Change
    take: Change
    races: bool

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.TIMING if self.races else Doubt.HARM)


def in_use(model: Model) -> Iterator[Buffer]:
    for container, changes in _changes_at_the_ends(model).items():
        adds = [change for change in changes if change.how in library.ADDING_METHODS]
        for take in (change for change in changes if change.how in library.REMOVING_METHODS):
            add = next((a for a in adds if a.actor is not take.actor and overlap(a, take, container)), None)
            if add and not take.place.event_loop and _waits_for(take, container):
                is_crowd = take.actor.kind == "thread" and workers.is_crowd(take.actor, container)
                yield Buffer(container, add, take, is_crowd and not _is_checked_under_lock(take, container))
                break


def _changes_at_the_ends(model: Model) -> dict[Obj, list[Change]]:
    found: dict[Obj, list[Change]] = {}
    for change in model.events(Change):
        if change.how in ("append", "appendleft", "pop", "popleft"):
            for container in objects(resolve(change.target, items=False, imports=False), "list", "deque"):
                found.setdefault(container, []).append(change)
    return found


def _waits_for(take: Change, container: Obj) -> bool:
    nearby = events_in(take.own_loops[0]) if take.own_loops else take.actor.events
    return any(_tests(event, container) for event in nearby) and any(map(_is_pause, nearby))


def _is_pause(event: Event) -> bool:
    if isinstance(event, Op):
        return event.method in ("wait", "wait_for")
    return isinstance(event, Risk) and event.is_sleep


def _is_checked_under_lock(take: Change, container: Obj) -> bool:
    tested = [guard for guard in guards(take) if _tests(guard, container)]
    return take.place.is_guarded or bool(take.locks and (not tested or share_a_lock(take, tested[0])))


def _tests(event: Event, container: Obj) -> bool:
    return isinstance(event, Assume) and container in ingredients(event.test)
