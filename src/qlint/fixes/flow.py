"""What the model knows about a stretch of one function, which a fix is about to rewrite."""

from __future__ import annotations

from collections.abc import Callable, Collection

from qlint.model.events import Dispatch, Event, Op
from qlint.model.paths import dominators, follow
from qlint.model.queues import Queue
from qlint.model.scopes import Frame
from qlint.model.values import Obj


def offset_in(frame: Frame, event: Event) -> int:
    """Where in the frame's function the event happens, or the call that leads to it; else -1."""
    if event.place.frame is frame:
        return event.node.start
    calls = (inner.call for inner in event.place.frame.stack() if inner.caller is frame)
    return next((call.start for call in calls if call), -1)


def events_in(span: range, beside: Event) -> list[Event]:
    """What happens in a stretch of the function that `beside` is in, during the same call of it."""
    return [event for event in beside.actor.events if offset_in(beside.place.frame, event) in span]


def reachable_from(region: Collection[Event], stops: Callable[[Event], bool]) -> set[Event]:
    """All that may come after leaving the region, by any branch or error, up to where `stops` accepts."""
    pending = [after for event in region if not stops(event) for after in _successors(event)]
    pending = [event for event in pending if event not in region]
    found = set(pending)
    for event in pending:
        new = [] if stops(event) else [after for after in _successors(event) if after not in found]
        found.update(new)
        pending += new
    return found


def _successors(event: Event) -> list[Event]:
    handlers = [handler for _, handler in event.handlers] if isinstance(event, Dispatch) else []
    is_end = event in (event.actor.exit, event.actor.death)
    return [] if is_end else [*event.next, *handlers, event.place.on_error]


def holds_item(queue: Queue, get: Op, region: Collection[Event]) -> bool:
    """Whether the only way into the region is by this get, with an item."""
    if get not in dominators(min(region, key=lambda event: event.seq)):
        return False
    return not any(
        step.event in region
        for failure in get.failures
        for step in follow(get, lambda event: event in region or queue.does(event, "get"), raising=failure)
    )


def has_helpers(queue: Queue) -> bool:
    """Whether anyone acknowledges items that someone else took."""
    takers = {op.actor for op in queue.all_ops if op.method == "get"}
    return any(op.method == "task_done" and op.actor not in takers for op in queue.all_ops)


def is_in_sight(queue: Queue) -> bool:
    """Whether it is made in sight and never handed to code that is not."""
    return isinstance(queue.atom, Obj) and not queue.atom.escaped


def overrides(queue: Queue, *methods: str) -> bool:
    cls = queue.atom.cls if isinstance(queue.atom, Obj) else None
    return cls is not None and any(map(cls.stored, methods))
