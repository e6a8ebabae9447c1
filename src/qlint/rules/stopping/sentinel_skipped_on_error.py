from __future__ import annotations

from collections.abc import Iterator

from qlint.model import library
from qlint.model.events import Danger, Op
from qlint.model.facts import stopping
from qlint.model.order import (
    is_daemon,
    is_started_by,
    precedes,
)
from qlint.model.paths import (
    follow,
)
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL304", "sentinel-skipped-on-error")
def check(queue: Queue) -> Iterator[Report]:
    """A producer that dies before its last word leaves the consumer waiting for it."""
    stop = stopping.shutdown(queue)
    awaited = [(put, get, "sentinel") for put in stop.puts for get in stop.gets]
    awaited += [(put, get, "reply") for put, get in ([] if stop.puts else stopping.replies(queue))]
    throws = queue.world.dangers.at_least(Danger.CALL, unguarded=True)
    for put, get, what in awaited:
        producer = put.actor
        if producer in queue.consumers or not blocks(get) or stopping.has_other_exit(queue, get):
            continue
        told = stop.puts if what == "sentinel" else queue.puts
        # Where the consumer raises what it is sent, any item sent from a handler is the last word.
        steps = follow(
            producer.entry,
            lambda e: e in told or (queue.does(e, "put") and bool(e.place.caught)),
            throws=throws,
        )  # noqa: B023
        failures = [
            step.failure
            for step in steps
            if step.failure
            and not isinstance(step.event, Op)
            and step.failure.event.seq < put.seq
            and step.failure.exception[0] not in library.SIGNALS
            and (not step.failure.event.place.caught or step.failure.danger is Danger.RAISE)
        ]
        is_background = producer.is_spawned and not (
            get.actor.is_spawned and is_started_by(get.actor, producer)
        )
        if not failures or put.place.caught or (is_background and _surfaces(queue, put, get)):
            continue
        if not is_background and (
            is_daemon(get.actor) is not False or not is_started_by(get.actor, producer)
        ):
            continue
        worst = max(failures, key=lambda failure: failure.danger)
        yield Report(
            "warning" if is_background else "note",
            put,
            f"an exception in the producer skips this {what}, and the consumer of {queue} then waits for ever",
            "send it from a `finally:`"
            if what == "sentinel"
            else "catch the exception, and send it as the reply",
            [(worst.event, "this may raise"), (get, "the consumer waits here")],
            causes=[get],
        )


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
