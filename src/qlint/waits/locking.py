"""Who needs a lock in order to end someone else's wait."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeGuard

from qlint.facts import checks, flags, growth, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Event, Op
from qlint.model.graph import dominators, guards
from qlint.model.locks import lock_identity
from qlint.model.model import Model
from qlint.model.order import is_started_by, runs_before, says_ended, share_a_loop
from qlint.model.queues import Queue
from qlint.model.values import Obj, objects
from qlint.waits import table
from qlint.waits.table import Kind, Wait


def under_locks(model: Model) -> Iterator[tuple[Op, Obj, Op]]:
    """Each wait, a lock that it holds, and where the other side needs that lock."""
    for wait in table.of_kind(model, Kind.ITEM, Kind.ROOM, Kind.ACKS, Kind.END, Kind.ANSWER):
        for lock in objects(wait.op.locks, "lock", "condition"):
            if (need := _needed_to_end(wait, lock)) and not table.is_a_signal(model, lock):
                yield wait.op, lock, need


def _needed_to_end(wait: Wait, lock: Obj) -> Op | None:
    if wait.queue:
        return _needed_on_queue(wait.queue, wait.op, lock)
    if wait.kind is Kind.ANSWER:
        return _needed_to_answer(wait, lock)
    (worker,) = wait.releasers
    # Cancelling a task ends its wait for the lock too.
    is_cancelled = worker.kind == "task" and any(_leads_up_to(cancel, wait.op) for cancel in worker.cancels)
    if is_cancelled or worker is wait.op.actor or table.is_done(wait.op) or any(says_ended(wait.op)):
        return None
    return _acquisition(worker, lock, wait.op)


def doubts(wait: Op, lock: Obj, need: Op) -> Doubts:
    """A queue is mostly known to be ready. A join is plainest beside the lock's taking, and unprompted."""
    if wait.queues:
        is_plain = wait.method != "put" and wait.actor.origin.kind == "main"
    else:
        told = {flag for event in need.actor.events for flag in flags.set_by(event)}
        is_told_to = any(not told.isdisjoint(flags.subjects(test)) for test in guards(wait))
        is_plain = not is_told_to and _is_taken_in_own_function(wait, lock)
    return workers.doubts_of_meeting(need, wait) | doubt(Doubt.RECORD, unless=is_plain)


def _is_taken_in_own_function(wait: Op, lock: Obj) -> bool:
    call = wait.place.frame.call
    return (call is None or lock not in call.locks) and wait.actor.origin.called_on != "exit"


def _leads_up_to(cancel: Op, wait: Op) -> bool:
    """Whether the waiter has cancelled by then, or has set a task or a callback going that does."""
    if cancel.actor is wait.actor:
        return cancel.seq < wait.seq
    return is_started_by(cancel.actor, wait.actor) and not runs_before(wait, cancel)


def _needed_on_queue(queue: Queue, wait: Op, lock: Obj) -> Op | None:
    if (wait.method == "put" and not growth.can_fill(queue)) or checks.checks_of(queue, wait):
        return None
    is_crowd = workers.is_crowd(wait.actor, queue.atom)
    others = [
        other
        for other in queue.counterparts(wait)
        if (is_crowd if other.actor is wait.actor else not runs_before(other, wait))
    ]
    own = (other for other in queue.counterparts(wait) if other.actor is wait.actor and other.seq < wait.seq)
    if not others or (wait.method == "get" and any(lock in other.locks for other in own)):
        return None  # it may have put what it waits for
    if all(lock in other.locks for other in others):
        return others[0]
    if is_crowd or not all(_acquisition(other.actor, lock, wait, other) for other in others):
        return None
    return _acquisition(others[0].actor, lock, wait, others[0])


def _needed_to_answer(wait: Wait, lock: Obj) -> Op | None:
    """Each of the workers that can answer has to take the lock first."""
    if not isinstance(wait.on, Obj) or wait.on.escaped or table.is_done(wait.op):
        return None
    answers = [op for op in wait.releases if not runs_before(op, wait.op)]
    needs = [
        next((op for op in dominators(answer) if _takes(op, lock) and not runs_before(op, wait.op)), None)
        for answer in answers
        if answer.actor.is_spawned and answer.actor is not wait.op.actor
    ]
    return needs[0] if needs and all(needs) and len(needs) == len(wait.releases) else None


def _takes(event: Event, lock: Obj) -> TypeGuard[Op]:
    if not isinstance(event, Op) or event.method != "acquire" or event.arguments.atoms():
        return False
    return lock in lock_identity(event.receiver)


def _acquisition(actor: Actor, lock: Obj, wait: Op, goal: Op | None = None) -> Op | None:
    """Where an actor can need `lock` during `wait`, on its way to `goal`."""
    for op in actor.ops:
        is_on_the_way = goal is None or op.seq < goal.seq or share_a_loop(goal.own_loops, op.own_loops)
        if is_on_the_way and _takes(op, lock) and not runs_before(op, wait):
            return op
    return None
