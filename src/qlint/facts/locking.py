"""Who needs a lock in order to end someone else's wait."""

from __future__ import annotations

from qlint.facts import checks, growth, workers
from qlint.model.events import Actor, Op
from qlint.model.locks import lock_identity
from qlint.model.model import Model
from qlint.model.order import runs_before, share_a_loop
from qlint.model.queues import Queue
from qlint.model.values import Obj


def needed_to_end(model: Model, wait: Op, lock: Obj) -> Op | None:
    """Where the other side of `wait`, on a queue or a worker, needs `lock`."""
    if wait.queues:
        needs = (_needed_on_queue(queue, wait, lock) for queue in wait.queues)
    else:
        needs = (_acquisition(actor, lock, wait) for actor in model.actors if wait in actor.waits)
    return next(filter(None, needs), None)


def _needed_on_queue(queue: Queue, wait: Op, lock: Obj) -> Op | None:
    if (wait.method == "put" and not growth.can_fill(queue)) or checks.checks_of(queue, wait):
        return None
    is_crowd = workers.is_crowd(wait.actor, queue.atom)
    others = [
        other
        for other in queue.counterparts(wait)
        if (is_crowd if other.actor is wait.actor else not runs_before(other, wait))
    ]
    if not others:
        return None
    if all(lock in other.locks for other in others):
        return others[0]
    if is_crowd or not all(_acquisition(other.actor, lock, wait, other) for other in others):
        return None
    return _acquisition(others[0].actor, lock, wait, others[0])


def _acquisition(actor: Actor, lock: Obj, wait: Op, goal: Op | None = None) -> Op | None:
    """Where an actor can need `lock` during `wait`, on its way to `goal`."""
    for op in actor.ops:
        if op.method != "acquire" or op.arguments.atoms() or runs_before(op, wait):
            continue
        is_on_the_way = goal is None or op.seq < goal.seq or share_a_loop(goal.own_loops, op.own_loops)
        if is_on_the_way and lock in lock_identity(op.receiver):
            return op
    return None
