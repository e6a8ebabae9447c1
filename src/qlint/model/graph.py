"""What the graph of events tells without a walk: what lies between, and what every way passes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from heapq import heappop, heappush
from operator import attrgetter

from qlint.model.events import (
    Actor,
    Assume,
    Event,
    Loop,
    Op,
)
from qlint.model.resolve import ingredients
from qlint.model.values import Atom, Unknown

_seq = attrgetter("seq")


def dominators(event: Event) -> Iterator[Event]:
    """The events that every way to `event` passes through, nearest first."""
    above = _nearest_dominator(event)
    while above:
        yield above
        above = _nearest_dominator(above)


def _nearest_dominator(event: Event) -> Event | None:
    if len(event.previous) <= 1:
        return event.previous[0] if event.previous else None
    if event.dominator is None:
        frontier = {earlier.seq: earlier for earlier in event.previous}
        latest_first = sorted(-seq for seq in frontier)
        while len(frontier) > 1:
            above = _nearest_dominator(frontier.pop(-heappop(latest_first)))
            if above is None:
                return None
            if above.seq not in frontier:
                frontier[above.seq] = above
                heappush(latest_first, -above.seq)
        (event.dominator,) = frontier.values()
    return event.dominator


def guards(event: Event) -> Iterator[Assume]:
    """The tests that have to come out one way for `event` to happen."""
    return (above for above in dominators(event) if isinstance(above, Assume))


def tested_before(event: Event) -> Iterator[Atom]:
    """All that its guards look at."""
    return (atom for guard in guards(event) for atom in ingredients(guard.test))


def calls_tested_before(event: Event, method: str) -> Iterator[Op]:
    origins = (atom.origin for atom in tested_before(event) if isinstance(atom, Unknown))
    return (call for call in origins if isinstance(call, Op) and call.method == method)


def events_in(loop: Loop) -> list[Event]:
    return events_between(loop.head.actor, loop.head.seq, loop.end + 1)


def events_between(actor: Actor, first: int, end: float) -> list[Event]:
    events = actor.events
    return events[bisect_left(events, first, key=_seq) : bisect_left(events, end, key=_seq)]
