"""What the model knows about a stretch of one function, which a fix is about to rewrite."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from qlint.model.events import Dispatch, Event, Op
from qlint.model.graph import dominators
from qlint.model.paths import follow
from qlint.model.queues import Queue
from qlint.model.scopes import Frame
from qlint.model.values import Obj


def offset_in(frame: Frame, event: Event) -> int:
    """Where in the frame's function the event happens, or the call that leads to it; else -1."""
    if event.place.frame is frame:
        return event.node.start
    calls = (inner.call for inner in event.place.frame.stack() if inner.caller is frame)
    return next((call.node.start for call in calls if call), -1)


def events_in(span: range, beside: Event) -> list[Event]:
    """What happens in a stretch of the function that `beside` is in, during the same call of it."""
    frame = beside.place.frame
    found = [event for event in beside.actor.events if offset_in(frame, event) in span]
    seen = set(found)
    for event in found:  # the actor's list leaves out the joints of a `try`
        new = [e for e in _successors(event) if e not in seen and offset_in(frame, e) in span]
        seen.update(new)
        found += new
    return found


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
    first = min((event for event in region if event.previous), key=lambda event: event.seq, default=get)
    if get not in dominators(first):
        return False
    return not any(
        step.event in region
        for failure in get.failures
        for step in follow(get, lambda event: event in region or queue.does(event, "get"), raising=failure)
    )


def is_acknowledged_by_a_caller(queue: Queue, op: Op) -> bool:
    """Whether, in any call of the function that `op` is in, a `task_done()` follows its return."""
    for twin in (other for other in queue.model.ops if other.node is op.node):
        inside = set(events_in(range(len(twin.module.text)), twin))
        for own in twin.queues:
            after = reachable_from(inside, partial(_is_next_turn, own, inside))
            if any(own.does(event, "task_done") and event not in inside for event in after):
                return True
    return False


def _is_next_turn(queue: Queue, inside: Collection[Event], event: Event) -> bool:
    return queue.does(event, "get") and event not in inside


def has_helpers(queue: Queue) -> bool:
    """Whether anyone acknowledges items that someone else took."""
    takers = {op.actor for op in queue.all_ops if op.method == "get"}
    return any(op.method == "task_done" and op.actor not in takers for op in queue.all_ops)


def overrides(queue: Queue, *methods: str) -> bool:
    cls = queue.atom.cls if isinstance(queue.atom, Obj) else None
    return cls is not None and any(map(cls.stored, methods))
