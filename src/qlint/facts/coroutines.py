"""Calls that block where they should be awaited, and coroutines that nobody awaits."""

from __future__ import annotations

from itertools import pairwise

from qlint.facts import branches, checks, growth
from qlint.library import QueueType
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Event, Op
from qlint.model.order import is_started_by, precedes
from qlint.model.queues import Queue, blocks, patience
from qlint.model.values import Obj


def is_blocking_kind(queue: Queue, op: Op) -> bool:
    kind = queue.type_at(op)
    return kind.family in ("thread", "process", "manager") and not kind.is_cooperative


def stalls_event_loop(queue: Queue, op: Op) -> bool:
    if not op.place.event_loop or op.is_awaited or patience(op) in ("never", "maybe"):
        return False
    may_be_coroutine = op.is_handed_on and any(other.type_at(op).family == "asyncio" for other in op.queues)
    return not may_be_coroutine and _may_have_to_wait(queue, op)


def _may_have_to_wait(queue: Queue, op: Op) -> bool:
    if checks.checks_of(queue, op):
        return False
    if op.method == "put" and (not growth.can_fill(queue) or growth.is_given_back(queue, op)):
        return False
    own = queue.calls_by(op.actor, "put", "get")
    if op.method == "get" and any(
        put.method == "put" and get is op and put.place.frame is op.place.frame and put.loops == op.loops
        for put, get in pairwise(own)
    ):
        return False  # it takes back what it has just put
    others = queue.counterparts(op)
    return bool(op.own_loops) or not others or not all(precedes(other, op) for other in others)


def still_to_come(queue: Queue, op: Op) -> list[Op]:
    """The calls that could end the wait."""
    return [other for other in queue.counterparts(op) if not precedes(other, op)]


def is_never_awaited(queue: Queue, op: Op) -> bool:
    if op.spelling not in ("put", "get", "join") or op.is_awaited or op.is_handed_on:
        return False
    # A queue that is known only by its use may be of another kind when plain code calls it.
    is_known = isinstance(queue.atom, Obj) or queue.atom.declared or op.place.event_loop
    return bool(is_known) and all(_is_lazy(other.type_at(op), op) for other in op.queues)


def _is_lazy(kind: QueueType, op: Op) -> bool:
    return kind.family == "asyncio" and not (kind.puts_at_once and op.method == "put")


def is_in_coroutine(event: Event) -> bool:
    function = event.place.frame.function
    return bool(function and function.node.is_async)


def doubts_of_deadlock(queue: Queue, op: Op) -> Doubts:
    """None if all that could end the wait needs the loop that it stops."""
    rescuers = still_to_come(queue, op)
    is_deadlock = blocks(op) and rescuers and all(other.place.event_loop for other in rescuers)
    is_meant = _is_on_a_private_loop(op) or op.method == "put"  # a limit is there to hold the producer up
    is_plain = (is_deadlock or not is_meant) and not _may_be_avoided(op)
    return (
        doubt(Doubt.TIMING, unless=is_deadlock)
        | doubt(Doubt.CALLER, unless=op.actor.origin.kind == "main")
        | doubt(Doubt.RECORD, unless=is_plain)
        | doubt(Doubt.HARM, unless=is_deadlock or not _has_the_loop_to_itself(queue, op))
    )


def _may_be_avoided(op: Op) -> bool:
    """A plain function that serves both threads and tasks tests which it has."""
    calls = (frame.call for frame in op.place.frame.stack() if frame.call)
    coroutine = next((event for event in (op, *calls) if is_in_coroutine(event)), None)
    return coroutine is not None and any(branches.in_callees(op, coroutine))


def _is_on_a_private_loop(op: Op) -> bool:
    """A thread that runs a loop of its own holds up only its own tasks."""
    loop = op.place.event_loop
    return op.actor.kind == "thread" or (isinstance(loop, Event) and loop.actor.kind == "thread")


def _has_the_loop_to_itself(queue: Queue, op: Op) -> bool:
    """Whether its thread runs a loop for this one coroutine, and is seen to start no task there."""
    tasks = (actor for actor in queue.model.actors if actor.kind == "task")
    is_own = op.actor.kind == "thread" and isinstance(op.place.event_loop, Event)
    return is_own and not any(is_started_by(task, op.actor) or task.birth.actor.is_outside for task in tasks)
