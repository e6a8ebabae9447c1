from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Actor, Event, Op
from qlint.model.facts import checks, growth, sharing
from qlint.model.order import (
    runs_before,
)
from qlint.model.queues import blocks
from qlint.model.values import Obj, objects
from qlint.model.world import World
from qlint.rules import Report, rule


@rule("QL605", "blocking-under-lock")
def check(world: World) -> Iterator[Report]:
    """The other side cannot end the wait while it is itself waiting for the lock."""
    for op in world.ops:
        locks = objects(op.locks, "lock", "condition")
        if not locks or op.method not in ("get", "put", "join", "result") or not blocks(op):
            continue
        for lock in locks:
            if needs := _other_side_needs(world, op, lock):
                yield Report(
                    "error" if needs.actor.origin is op.actor.origin else "warning",
                    op,
                    f"this waits while holding `{lock.name or 'a lock'}`, which the other side needs to end the wait",
                    "release the lock before waiting",
                    [(needs, "the other side needs the lock here")],
                )


def _other_side_needs(world: World, op: Op, lock: Obj) -> Event | None:
    for queue in op.queues:
        if (
            (op.method == "put" and not queue.bound)
            or checks.checks_of(queue, op)
            or growth.fits(queue)
            and op.method == "put"
        ):
            continue
        wanted = {"get": queue.puts, "put": queue.gets, "join": queue.acks}.get(op.method, [])
        is_crowd = op.actor.is_spawned and queue.count([op.actor]).may_be_several
        others = [
            other for other in wanted if (is_crowd if other.actor is op.actor else not runs_before(other, op))
        ]
        if others and all(lock in other.locks for other in others):
            return others[0]
        if others and not is_crowd and all(_takes(other.actor, lock, other, op) for other in others):
            return _takes(others[0].actor, lock, others[0], op)
    waited = [actor for actor in world.actors if op in actor.waits] if not op.queues else []
    return next((taking for actor in waited if (taking := _takes(actor, lock, None, op))), None)


def _takes(actor: Actor, lock: Obj, beside: Op | None, wait: Op) -> Op | None:
    """Where an actor can need `lock` during `wait`, on its way to `beside`."""
    for op in (op for op in actor.ops if not runs_before(op, wait)):
        is_near = beside is None or op.seq < beside.seq or bool(set(beside.own_loops) & set(op.own_loops))
        if (
            op.method == "acquire"
            and not op.arguments.atoms()
            and lock in sharing.locks_taken(op)
            and is_near
        ):
            return op
    return None
