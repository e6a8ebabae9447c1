from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Actor, Op
from qlint.model.facts import stopping
from qlint.model.order import (
    is_daemon,
    is_started_by,
    precedes,
)
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL304", "sentinel-skipped-on-error")
def check(queue: Queue) -> Iterator[Report]:
    """A producer that dies before its last word leaves the consumer waiting for it."""
    stop = stopping.shutdown(queue)
    what = "sentinel" if stop.puts else "reply"
    pairs = [(put, get) for put in stop.puts for get in stop.gets] or stopping.replies(queue)
    for put, get in pairs:
        producer = put.actor
        if (
            producer in queue.consumers
            or put.place.caught
            or not blocks(get)
            or stopping.has_other_exit(queue, get)
        ):
            continue
        is_background = producer.is_spawned and not is_started_by(get.actor, producer)
        if _surfaces(queue, put, get) if is_background else not _holds_up_exit(get.actor, producer):
            continue
        if failures := [f for f in stopping.silent_failures(queue, producer) if f.event.seq < put.seq]:
            yield Report(
                "warning" if is_background else "note",
                put,
                f"an exception in the producer skips this {what}, and the consumer of {queue} then waits for ever",
                "send it from a `finally:`" if stop.puts else "catch the exception, and send it as the reply",
                [
                    (max(failures, key=lambda f: f.danger).event, "this may raise"),
                    (get, "the consumer waits here"),
                ],
                causes=[get],
            )


def _holds_up_exit(consumer: Actor, producer: Actor) -> bool:
    return is_daemon(consumer) is False and is_started_by(consumer, producer)


def _surfaces(queue: Queue, put: Op, get: Op) -> bool:
    """Whether the failure reaches someone by another route."""
    producer, handle = put.actor, put.actor.handle
    is_watched = bool(handle and (handle.stored("<callback>") or handle.stored("<group>")))
    is_collected = any(
        wait.method != "join" and (wait.actor is not get.actor or wait.seq < get.seq)
        for wait in producer.waits
    )
    is_backed_up = any(
        other.actor is not producer and other.actor.origin is not producer.origin
        for other in stopping.shutdown(queue).puts
    )
    return (
        is_watched
        or is_collected
        or is_backed_up
        or precedes(put, get)
        or (bool(is_daemon(get.actor)) and get.actor.is_spawned and not get.actor.waits)
    )
