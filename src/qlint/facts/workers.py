"""Who waits for a thread, process or task, who can end it, and who learns of its death."""

from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.model.counts import at_once
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Change, Danger, Event, Op, Risk
from qlint.model.handlers import handlers_above
from qlint.model.order import is_started_by
from qlint.model.queues import blocks
from qlint.model.resolve import resolve
from qlint.model.values import Atom, Obj, Unknown, is_const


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
    """Whether unread code holds its handle, and so may cancel or watch it."""
    return isinstance(actor.handle, Obj) and actor.handle.escaped


def is_cancelled(actor: Actor) -> bool:
    return any(related.cancels for related in _with_parent_tasks(actor))


def expects_cancelling(wait: Event) -> bool:
    return any(library.CANCELLED[0] in names for names in handlers_above(wait))


def _with_parent_tasks(actor: Actor) -> Iterator[Actor]:
    """Cancelling a task cancels those that it is gathering."""
    yield actor
    for wait in actor.waits if actor.kind == "task" else ():
        if wait.actor.kind == "task":
            yield wait.actor


def is_left_behind(actor: Actor) -> bool:
    """A daemon that nobody joins can wait for ever, and the program still ends."""
    return actor.is_spawned and not actor.waits and bool(is_daemon(actor))


def answers_its_starter(worker: Actor) -> bool:
    """Whether whoever started it waits, with no timeout, for what it puts."""
    outboxes = (queue for op in worker.ops if op.method == "put" for queue in op.queues)
    return any(blocks(get) and is_started_by(worker, get.actor) for queue in outboxes for get in queue.gets)


def holds_up_exit(actor: Actor) -> bool:
    """Whether the program is sure to wait for it before it exits."""
    return is_daemon(actor) is False


def is_expected_to_end(worker: Actor) -> bool:
    """Whether the program gets to waiting for the worker, in a join or at its own exit."""
    starter = worker.origin
    return (
        bool(worker.waits)
        or (starter.kind == "main" and bool(starter.exit.previous))
        or any(op.method == "join" and op.queues for op in starter.ops)
    )


def is_crowd(actor: Actor, shared: Atom) -> bool:
    """Whether several copies of one worker can be using `shared` at once."""
    return actor.is_spawned and at_once(actor, shared).may_be_several


def is_watched(actor: Actor) -> bool:
    """A done-callback or a task group hears of its death at once."""
    listeners = actor.handle.stored("<listener>") if actor.handle else ()
    return not all(map(_only_forgets, listeners)) or is_in_a_group(actor)


def _only_forgets(listener: Atom) -> bool:
    """Whether a done-callback does no more than drop the task from a collection, as `tasks.discard` does."""
    if not isinstance(listener, Obj) or not listener.actor:
        return isinstance(listener, Unknown) and listener.key in library.REMOVING_METHODS
    return not any(
        isinstance(event, Op)
        or (isinstance(event, Risk) and event.danger >= Danger.CALL)
        or (isinstance(event, Change) and event.how not in library.REMOVING_METHODS)
        for event in listener.actor.events
    )


def is_in_a_group(actor: Actor) -> bool:
    return bool(actor.handle and actor.handle.stored("<group>"))


def is_called_once(actor: Actor) -> bool:
    """Whether it is a callback that its holder runs a single time."""
    return bool(actor.handle and actor.handle.stored("<once>"))


def hand_over(start: Event, child: Actor) -> Event:
    """Where a child is given its arguments: in its constructor, or in the call that submits it to a pool."""
    return child.handle.made if child.handle and not child.pool else start


def doubts_of_meeting(first: Event, second: Event) -> Doubts:
    """Whether one and the same run of code brings both about."""
    return doubt(Doubt.CALLER, unless=first.actor.origin is second.actor.origin)
