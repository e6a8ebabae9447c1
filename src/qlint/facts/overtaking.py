"""The ways in which a sentinel can get ahead of work."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import flags, items, stopping, threads, waiting, workers
from qlint.model.counts import Count
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op
from qlint.model.graph import dominators, tested_before
from qlint.model.order import is_started_by, precedes
from qlint.model.queues import Queue
from qlint.model.resolve import resolve
from qlint.model.values import Unknown, objects


class Crowding(NamedTuple):
    """More producers send a sentinel than there are consumers to take one."""

    producers: Count
    consumers: Count

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.COUNT, unless=not self.producers.may_well_be_one)


def final_sentinels(queue: Queue) -> list[Op]:
    """Not those that report an error, or that a worker passes on."""
    return [
        put
        for put in stopping.shutdown(queue).puts
        if not put.place.caught and put.actor not in queue.consumers
    ]


def passes_requeued_work(queue: Queue, sentinel: Op, put: Op) -> bool:
    """Whether `put` is a worker's own, and nothing makes the sender wait for such work to run out."""
    if put.actor not in queue.consumers or not _is_fellow_worker(put, sentinel):
        return False
    if not any(queue.is_same_one(put, get) for get in queue.gets) or _is_joined_before(queue, sentinel):
        return False
    return not (
        flags.is_shut_out(put, sentinel)
        or waiting.waits_or_polls_before(sentinel)
        or threads.asks_which_thread(put)
    )


def lands_on_top(queue: Queue, sentinel: Op, put: Op) -> bool:
    """Whether the sentinel goes on a stack that can still hold the item."""
    if queue.type.order != "lifo" or put.actor in queue.consumers:
        return False
    return precedes(put, sentinel) and not _is_joined_before(queue, sentinel)


def crowding(queue: Queue, sentinel: Op, put: Op) -> Crowding | None:
    """The counts, where each producer ends its own items with a sentinel and the first to finish wins."""
    if put.actor is not sentinel.actor or not _is_free_producer(queue, put, sentinel):
        return None
    stop = stopping.shutdown(queue)
    feeders = {data.actor for data in stopping.data_puts(queue)}.difference(queue.consumers)
    producers = queue.count([actor for actor in stop.senders if actor.is_spawned and actor in feeders])
    consumers = queue.count(stop.workers)
    is_early = producers.exceeds(consumers) and not _is_sent_by_last_one(sentinel)
    return Crowding(producers, consumers) if is_early else None


def passes_running_producer(queue: Queue, sentinel: Op, put: Op) -> bool:
    """Whether the sender has started this producer, and has not waited for it."""
    producer = put.actor
    if not is_started_by(producer, sentinel.actor) or producer in stopping.shutdown(queue).senders:
        return False
    if precedes(put, sentinel) or not _is_free_producer(queue, put, sentinel):
        return False
    return not (
        workers.is_cancelled(producer)
        or workers.is_out_of_hand(producer)
        or waiting.may_have_waited(producer, sentinel)
    )


def _is_joined_before(queue: Queue, sentinel: Op) -> bool:
    return any(precedes(join, sentinel) for join in queue.joins)


def _is_fellow_worker(put: Op, sentinel: Op) -> bool:
    return put.actor.is_spawned and put.actor.origin is sentinel.actor.origin


def _is_free_producer(queue: Queue, put: Op, sentinel: Op) -> bool:
    """One that runs beside the sender, and that no flag holds back."""
    is_producer = put.actor not in queue.consumers and _is_fellow_worker(put, sentinel)
    return is_producer and not flags.is_shut_out(put, sentinel)


def _is_sent_by_last_one(sentinel: Op) -> bool:
    """Producers that count themselves out, or meet at a barrier, leave the sentinel until all are done."""
    waits = (op for op in dominators(sentinel) if isinstance(op, Op) and op.method == "wait")
    return any(objects(wait.targets, "barrier") for wait in waits) or any(
        isinstance(atom, Unknown) and atom.parent and items.is_counter(resolve((atom,), items=False))
        for atom in tested_before(sentinel)
    )
