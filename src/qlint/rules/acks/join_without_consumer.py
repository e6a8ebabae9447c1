from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Level
from qlint.model.counts import times, total
from qlint.model.events import Event, Op
from qlint.model.facts import acks, items, stopping
from qlint.model.order import (
    precedes,
)
from qlint.model.paths import (
    follow,
)
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL205", "join-without-consumer")
def check(queue: Queue) -> Iterator[Report]:
    """`join()` needs a consumer that is running, and that stays until the last item."""
    for join in queue.joins:
        pending = [
            put for put in queue.puts if precedes(put, join) and not _is_joined_between(queue, put, join)
        ]
        if not blocks(join) or not (found := _problem(queue, join, pending)):
            continue
        level, reason, party, label = found
        yield Report(
            level,
            join,
            f"`join()` on {queue} can wait for ever: {reason}",
            "start the consumers before `join()`, and stop them only after it",
            [(party, label)],
        )


def _is_joined_between(queue: Queue, put: Op, join: Op) -> bool:
    return any(precedes(put, other) and precedes(other, join) for other in queue.joins if other is not join)


def _problem(queue: Queue, join: Op, pending: list[Op]) -> tuple[Level, str, Event | None, str] | None:
    for get in queue.gets:
        if get.actor is join.actor:
            steps = follow(
                get, lambda e: e is join or queue.does(e, "task_done", "get"), items.supposing(queue, get)
            )
            is_held = any(ack.seq > join.seq for ack in acks.own_acks(queue, get)) and any(
                step.event is join for step in steps
            )
            return (
                ("error", "its caller holds an item that is not acknowledged yet", get, "taken here")
                if is_held
                else None
            )
    workers = queue.consumers
    if (
        pending
        and queue.is_closed
        and all(precedes(join, get) for get in queue.gets)
        and all(ack.actor in workers for ack in queue.acks)
    ):
        reason = "the consumers start only after it" if workers else "nothing ever takes its items"
        return (
            "error",
            reason,
            workers[0].start if workers else pending[0],
            "started here" if workers else "put here",
        )
    if not workers or not all(worker.is_spawned for worker in workers):
        return None
    cancels = [cancel for worker in workers for cancel in worker.cancels[:1] if precedes(cancel, join)]
    if pending and len(cancels) == len(workers):
        return "error", "the consumers are cancelled first", cancels[0], "cancelled here"
    flags = [[flag for flag in stopping.stop_flags(queue, get) if precedes(flag, join)] for get in queue.gets]
    if all(flags) and not any(precedes(other, flags[0][0]) and not pending for other in queue.joins):
        return (
            "error" if pending else "warning",
            "the consumers leave on a stop flag, with items still queued",
            flags[0][0],
            "set here",
        )
    stop = stopping.shutdown(queue)
    sentinels = [put for put in stop.puts if put in pending]
    sent, count = total(times(put, queue.atom) for put in sentinels), queue.count(workers)
    if sentinels and len(stop.workers) == len(workers) and not (sent.is_open or count.is_open):
        if stopping.is_relayed(queue):
            return (
                "error",
                "the last worker puts the sentinel back, and nobody takes it",
                sentinels[0],
                "sent here",
            )
        if sent.exceeds(count) and not stopping.are_alternatives(sentinels):
            return "error", f"{sent:sentinel} are sent to {count:worker}", sentinels[0], "sent here"
    return None
