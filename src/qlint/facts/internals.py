"""Code that reaches into a queue's own container, past its counts and its waiters."""

from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.model.doubts import NO_DOUBTS, Doubt, Doubts, doubt
from qlint.model.events import Assume, Change, Event, Op, Risk
from qlint.model.order import precedes
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks, patience
from qlint.model.resolve import resolve
from qlint.model.values import Values, objects

_HOOKS = ("_init", "_put", "_get", "__init__")


def careless_changes(queue: Queue) -> Iterator[Change]:
    """Those that add or remove items, outside the hooks that exist to do so."""
    for change in queue.model.changes_to(*_containers(queue)):
        is_recount = change.how not in ("sort", "reverse", "store")
        if is_recount and _function_name(change) not in _HOOKS and not _keeps_counts(queue, change):
            yield change


def adds(change: Change) -> bool:
    return change.how in library.ADDING_METHODS or change.how.startswith("extend")


def victims(queue: Queue, change: Change) -> list[Op]:
    """The calls that rely on the count, or on the wake-up, that this change leaves out."""
    if adds(change):
        return queue.joins + [get for get in queue.gets if patience(get) != "never"] + queue.acks
    return queue.joins + [
        put
        for put in queue.puts
        if queue.bound and blocks(put) and put.actor is not change.actor and not precedes(put, change)
    ]


def _keeps_counts(queue: Queue, change: Change) -> bool:
    """Whether the function that reaches inside also sees to the count and the waiters."""
    function = change.place.frame.function
    names = change.module.uses(function.node if function else None).names
    is_counted = not names.isdisjoint((".unfinished_tasks", "._unfinished_tasks", ".task_done"))
    is_silent = change.how in library.REMOVING_METHODS and not queue.bound
    wakes = not names.isdisjoint((".notify", ".notify_all", ".notifyAll", "._wakeup_next"))
    return (is_counted or not (queue.joins or queue.acks)) and (is_silent or wakes)


def dropping_hooks(queue: Queue) -> Iterator[Event]:
    """The tests in a subclass's `_put` that let an item go unstored."""
    for actor in queue.model.actors:
        is_hook = actor.instance is queue.atom and "_put" in map(_function_name, actor.events[:3])
        if is_hook and not any(isinstance(e, Change) and "unfinished_tasks" in e.field for e in actor.events):
            steps = follow(actor.entry, lambda event: _stores(queue, event))
            if any(step.event is actor.exit for step in steps):
                yield from [event for event in actor.events if isinstance(event, Assume)][:1]


def _stores(queue: Queue, event: Event) -> bool:
    inside = (*_containers(queue), *objects(resolve(_containers(queue), items=False)))
    if isinstance(event, Risk):
        return (
            any(atom in inside for atom in event.arguments.atoms())
            or queue.atom.member("_put") in event.callee
        )
    return isinstance(event, Change) and any(atom in inside for atom in event.target)


def _containers(queue: Queue) -> Values:
    return queue.atom.member("queue"), queue.atom.member("_queue")


def _function_name(event: Event) -> str:
    function = event.place.frame.function
    return function.node.name if function else ""


def doubts(victim: Op | None) -> Doubts:
    if victim is None:
        return doubt(Doubt.WAITER)
    return doubt(Doubt.RECORD) | doubt(Doubt.CALLER) if victim.actor.is_outside else NO_DOUBTS
