"""Whether a consumer comes back for another item, and its ways out of that loop."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from qlint.facts import items, workers
from qlint.facts.items import Item
from qlint.model.conditions import Known
from qlint.model.events import Event, Loop, LoopHead, Op
from qlint.model.paths import Step, follow_lazily
from qlint.model.queues import Queue, fact, patience


def _is_next_round(queue: Queue, get: Op, event: Event) -> bool:
    """A last sweep with `get_nowait()` is not another round."""
    return event is get or (isinstance(event, Op) and queue.does(event, "get") and patience(event) != "never")


def after(queue: Queue, get: Op, item: Item = items.DATA, known: Known | None = None) -> list[Step]:
    """Where the consumer gets to once it has taken `item`: its next round, or its end."""
    return list(ways_on(queue, get, item, known, is_deep=False))


def ways_on(
    queue: Queue, get: Op, item: Item = items.DATA, known: Known | None = None, *, is_deep: bool = True
) -> Iterator[Step]:
    """The same, found one at a time: a worker's round can be most of a package."""
    end = queue.last_event(get.actor) if get.own_loops else math.inf
    return _ways_on(queue, get, item, known, end, is_deep=is_deep)


def _ways_on(
    queue: Queue, get: Op, item: Item, known: Known | None, end: float, *, is_deep: bool = True
) -> Iterator[Step]:
    return follow_lazily(
        get,
        lambda event: _is_next_round(queue, get, event) or _is_new_queue(queue, event),
        items.supposing(queue, get, item) | (known or {}),
        end=end,
        is_deep=is_deep,
    )


def _goes_round_nearby(queue: Queue, get: Op, item: Item, known: Known | None = None) -> bool:
    """Whether its innermost loop has a way round. A walk that leaves that first can be very long."""
    end = get.own_loops[-1].end if get.own_loops else math.inf
    steps = _ways_on(queue, get, item, known, end) if end < queue.last_event(get.actor) else ()
    return any(isinstance(step.event, Op) and step.event.own_loops for step in steps)


def is_sure_to_leave(queue: Queue, get: Op, item: Item = items.DATA, known: Known | None = None) -> bool:
    return not _goes_round_nearby(queue, get, item, known) and leaves(ways_on(queue, get, item, known))


def _is_new_queue(queue: Queue, event: Event) -> bool:
    return isinstance(event, LoopHead) and event.loop in queue.renewing_loops


def _is_read_once(queue: Queue, get: Op) -> bool:
    """A reply queue, which one call makes and reads, is a new one each time, wherever else it is sent."""
    made = queue.made
    return (
        made is not None
        and made.place.frame is get.place.frame
        and made.own_loops == get.own_loops
        and not getattr(queue.atom, "home", None)
        and get.receiver == (queue.atom,)
        and queue.calls_by(get.actor, "get") == [get]
    )


def leaves(steps: Iterable[Step]) -> bool:
    """Whether none of these ways on from a `get` is another round."""
    has_any = False
    for step in steps:
        if isinstance(step.event, Op):
            return False
        has_any = True
    return has_any


@fact
def is_repeated(queue: Queue, get: Op) -> bool:
    """Whether some item leads the consumer on to another `get` in a loop."""
    if _is_read_once(queue, get) or not _may_come_back(queue, get):
        return False
    if _goes_round_nearby(queue, get, items.DATA):
        return True
    steps = (step for item in items.possible(queue, get) for step in ways_on(queue, get, item))
    return any(isinstance(step.event, Op) and step.event.own_loops for step in steps)


def _may_come_back(queue: Queue, get: Op) -> bool:
    """A walk that finds no way has to try them all, so the plain cases are settled first."""
    in_loops = (other for other in queue.calls_by(get.actor, "get") if other.own_loops)
    return any(other.own_loops[0].end >= get.seq for other in in_loops)


def can_end(queue: Queue, get: Op, *supposed: Item) -> bool:
    """Whether any item leads the consumer out of its loop, other than by an error."""
    candidates = supposed or (*items.possible(queue, get), *items.expected(queue, get))
    return any(
        not isinstance(step.event, Op) and not step.is_death
        for item in candidates
        for step in ways_on(queue, get, item)
    )


@fact
def leaves_when_idle(queue: Queue, get: Op) -> bool:
    """Whether a consumer can end without being sent anything, because its `get` gives up."""
    return patience(get) == "maybe" or any(
        not isinstance(step.event, Op)
        for exception in get.failures
        for step in follow_lazily(get, lambda event: _is_next_round(queue, get, event), raising=exception)
    )


@fact
def has_other_exit(queue: Queue, get: Op) -> bool:
    """Whether the consumer can be got out of `get` without an item."""
    return (
        bool(queue.closings or get.endings) or workers.is_cancelled(get.actor) or leaves_when_idle(queue, get)
    )


def is_bounded(loop: Loop) -> bool:
    """Whether it runs out by itself, whatever the queue does."""
    return loop.is_for or loop.is_counted


def takes_without_end(op: Op) -> bool:
    return op.method == "get" and not all(map(is_bounded, op.own_loops))
