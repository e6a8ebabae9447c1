from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Op
from qlint.model.facts import acks, stopping
from qlint.model.order import (
    is_out_of_hand,
    is_started_by,
    precedes,
)
from qlint.model.queues import Queue
from qlint.model.values import objects
from qlint.rules import Report, queue_rule


@queue_rule("QL206", "join-returns-early")
def check(queue: Queue) -> Iterator[Report]:
    """`join()` returns whenever the count of unfinished items touches zero."""
    for join in queue.joins:
        later = [op for op in join.actor.ops if op.seq > join.seq]
        is_final = not any(queue.does(op, "join") for op in later)
        workers_joined = bool(queue.consumers) and all(worker.waits for worker in queue.consumers)
        if not is_final or join.own_loops:
            continue
        for put in stopping.data_puts(queue):
            if put.actor in queue.consumers or not _is_still_running(queue, put, join):
                continue
            if workers_joined and any(
                precedes(wait, s) for wait in put.actor.waits for s in stopping.shutdown(queue).puts
            ):
                continue
            yield Report(
                "error",
                join,
                f"`join()` returns if {queue} is empty for a moment, while a producer is still running",
                "wait for the producers first, then join the queue",
                [
                    (put, "this can come after the join has returned"),
                    (put.actor.start, "the producer starts here"),
                ],
            )
            break
        for ack in () if workers_joined else queue.acks:
            if (
                ack.actor.is_spawned
                and ack.actor.origin is join.actor.origin
                and (work := acks.work_after(queue, ack))
            ):
                yield Report(
                    "warning",
                    join,
                    f"`join()` can return before the work is done, since items of {queue} are acknowledged first",
                    "call `task_done()` last, in a `finally:` around the work",
                    [(ack, "acknowledged here"), (work, "this comes afterwards")],
                )


def _is_still_running(queue: Queue, put: Op, join: Op) -> bool:
    producer = put.actor
    is_own = producer.is_spawned and producer.start is not None and is_started_by(producer, join.actor)
    if not is_own or not producer.start or not precedes(producer.start, join) or precedes(put, join):
        return False
    # Any wait in between may be for this producer, by a route that is not understood.
    waits = [
        op
        for op in join.actor.ops
        if producer.start.seq < op.seq < join.seq
        and op.method in ("wait", "result", "get", "join", "acquire")
    ]
    is_stopped = any(
        producer.start.seq < flag.seq < join.seq and flag.actor is join.actor
        for flag in queue.world.flag_changes
    )
    return (
        not is_stopped
        and not any(not objects(op.targets, "thread", "process", "lock") for op in waits)
        and not is_out_of_hand(producer)
    )
