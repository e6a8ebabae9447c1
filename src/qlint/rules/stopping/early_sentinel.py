from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Level
from qlint.model.counts import has_small_default
from qlint.model.events import Op, Risk
from qlint.model.facts import stopping
from qlint.model.order import (
    asks_which_thread,
    is_cancelled,
    is_out_of_hand,
    is_started_by,
    precedes,
)
from qlint.model.paths import (
    guards,
)
from qlint.model.queues import Queue
from qlint.model.resolve import ingredients
from qlint.model.values import Unknown
from qlint.rules import Report, queue_rule


@queue_rule("QL302", "early-sentinel")
def check(queue: Queue) -> Iterator[Report]:
    """Whatever lands behind the last sentinel is never taken."""
    for sentinel in stopping.shutdown(queue).puts:
        if sentinel.place.caught or sentinel.actor in queue.consumers:
            continue
        for put in stopping.data_puts(queue):
            if found := _overtaking(queue, sentinel, put):
                level, reason, advice = found
                message = f"this sentinel can overtake work on {queue}: {reason}"
                yield Report(level, sentinel, message, advice, [(put, "this item can be left behind")])
                break


def _overtaking(queue: Queue, sentinel: Op, put: Op) -> tuple[Level, str, str] | None:
    is_joined = any(precedes(join, sentinel) for join in queue.joins)
    join_first = "call `join()` on the queue before sending it"
    if put.actor in queue.consumers:
        if not any(queue.is_same_one(put, get) for get in queue.gets):
            return None
        is_guarded = stopping.is_shut_out(put, sentinel) or _waits_first(sentinel) or asks_which_thread(put)
        if (
            is_joined
            or is_guarded
            or not put.actor.is_spawned
            or put.actor.origin is not sentinel.actor.origin
        ):
            return None
        return "error", "the workers put items of their own", join_first
    if queue.type.order == "lifo" and not is_joined and precedes(put, sentinel):
        return "error", "the queue hands out its newest item first", join_first
    if (
        not put.actor.is_spawned
        or put.actor.origin is not sentinel.actor.origin
        or stopping.is_shut_out(put, sentinel)
    ):
        return None
    senders = {other.actor for other in stopping.shutdown(queue).puts}
    if put.actor in senders:
        producers = queue.count(
            [actor for actor in senders if actor.is_spawned and actor not in queue.consumers]
        )
        consumers = queue.count(stopping.shutdown(queue).workers)
        is_last_one = any(
            isinstance(atom, Unknown) and atom.parent and stopping.is_counter(atom)
            for g in guards(sentinel)
            for atom in ingredients(g.test)
        )
        if sentinel.actor is put.actor and producers.exceeds(consumers) and not is_last_one:
            reason = f"{producers:producer} each send one, and the first to come {'stops the consumer' if consumers.number == 1 else f'stop the {consumers} consumers'}"
            level: Level = "warning" if producers.is_open or has_small_default(producers) else "error"
            return level, reason, "join the producers, then send one sentinel for each consumer"
        return None
    if not is_started_by(put.actor, sentinel.actor) or precedes(put, sentinel):
        return None
    if is_cancelled(put.actor) or is_out_of_hand(put.actor) or stopping.may_have_waited(put.actor, sentinel):
        return None
    return "error", "a producer is still running", "join the producers before sending it"


def _waits_first(sentinel: Op) -> bool:
    """A sender that first waits for something may be waiting for the work to run out."""
    waits = ("wait", "wait_for", "get", "result", "acquire")
    polls = (
        event
        for event in sentinel.actor.events
        if isinstance(event, Risk) and event.is_sleep and event.own_loops
    )
    return any(
        e.seq < sentinel.seq for e in (*(op for op in sentinel.actor.ops if op.method in waits), *polls)
    )
