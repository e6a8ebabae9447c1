from __future__ import annotations

from collections.abc import Iterator

from qlint.model import library
from qlint.model.events import Actor, Danger, Op
from qlint.model.facts import items, stopping
from qlint.model.paths import (
    follow,
)
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL204", "worker-dies-on-error")
def check(queue: Queue) -> Iterator[Report]:
    """Once no worker is left, the remaining items are never taken."""
    throws = queue.world.dangers.at_least(Danger.CALL, unguarded=True)
    for get in queue.gets:
        joins = [join for join in queue.joins if join.actor is not get.actor]
        if (
            not joins
            or not get.actor.is_spawned
            or not stopping.is_repeated(queue, get)
            or _is_supervised(queue, get.actor, joins)
        ):
            continue
        steps = follow(get, lambda e: queue.does(e, "get"), items.supposing(queue, get), throws)
        fatal = [
            step.failure
            for step in steps
            if step.failure
            and not isinstance(step.event, Op)
            and step.failure.exception[0] not in library.SIGNALS
            and get.own_loops[:1] == step.failure.event.own_loops[:1]
            and (step.is_death or not step.failure.event.place.is_guarded)
            and (
                step.is_death or not any(s.failure == step.failure and isinstance(s.event, Op) for s in steps)
            )
        ]
        if not fatal:
            continue
        worst = max(fatal, key=lambda failure: failure.danger)
        is_alone = not queue.count([actor for actor in queue.consumers if actor.is_spawned]).may_be_several
        who = "the only worker" if is_alone else "a worker"
        yield Report(
            "warning" if is_alone or worst.danger is Danger.RAISE else "note",
            worst.event,
            f"an exception here ends {who} on {queue}, and `join()` waits for items that nobody takes",
            "catch `Exception` inside the loop, record it, and carry on",
            [(get.actor.start, "the worker starts here"), (joins[0], "the join that hangs")],
            causes=[get],
        )


def _is_supervised(queue: Queue, worker: Actor, joins: list[Op]) -> bool:
    """Whether someone learns of its death without first waiting in `join()`."""
    handle = worker.handle
    is_watched = bool(handle and (handle.stored("<callback>") or handle.stored("<group>")))
    is_checked = any(
        op.method in ("is_alive", "done") and handle in op.targets for join in joins for op in join.actor.ops
    )
    is_awaited = (
        worker.kind == "task"
        and any(
            wait.actor is not join.actor or wait.seq < join.seq for wait in worker.waits for join in joins
        )
        and any(wait.actor.is_spawned for wait in worker.waits)
    )
    starts = {other.start.node for other in queue.consumers if other.start}
    is_replaced = any(
        event.node in starts for event in worker.events if event.place.caught or event.place.is_cleanup
    )
    return is_replaced or is_watched or is_checked or is_awaited or not any(map(blocks, joins))
