"""What a queue's `join()` waits for, and who is left to finish it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import acks, flags, items, stopping, unacknowledged, waiting, workers
from qlint.facts.items import Item
from qlint.model.counts import Count
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Event, Op
from qlint.model.order import is_started_by, precedes, share_a_loop
from qlint.model.paths import Failure, follow_lazily, reaches
from qlint.model.queues import Queue, blocks, patience
from qlint.waits import table
from qlint.waits.table import Kind


def waiting_for(queue: Queue, get: Op, item: Item) -> list[Op]:
    """The joins that hang if `get` leaves this item unacknowledged."""
    return [
        join
        for join in untimed(queue)
        if not item.puts or any(_may_wait_for(join, put) for put in item.puts)
        if not _is_over(join, get)
    ]


def in_vain(queue: Queue, get: Op, omission: unacknowledged.Omission) -> list[Op]:
    """The joins that can be given up, if a worker acknowledges nothing and so they always are."""
    is_total = get.actor.is_spawned and omission.item is items.DATA and not acks.own_acks(queue, get)
    return [
        join
        for join in (queue.joins if is_total and omission.carries_on else ())
        if (join.is_detached or patience(join) == "timed") and not _is_over(join, get)
    ]


def _may_wait_for(join: Op, put: Op) -> bool:
    # An outside call of `flush()` is believed to come before the `close()` that sends the sentinel.
    is_apart = join.actor.origin is not put.actor.origin and join.actor.origin.is_outside
    return not precedes(join, put) and not is_apart


def _is_over(join: Op, get: Op) -> bool:
    """Leftovers can be thrown away after the last join, and so can those of a queue that is shut down."""
    is_apart = get.actor.is_outside and join.actor.origin is not get.actor and not get.own_loops
    return is_apart or (precedes(join, get) and not share_a_loop(join.loops, get.loops))


def doubts_of_waiting(get: Op, joins: list[Op]) -> Doubts:
    """Whether a join is sure to be waiting for this consumer's items."""
    waits = [join for join in joins if blocks(join)]
    is_running = not get.actor.is_outside or any(join.actor is get.actor for join in waits)
    return doubt(Doubt.WAITER, unless=waits) | doubt(Doubt.CALLER, unless=is_running)


def doubts_of_omission(get: Op, joins: list[Op]) -> Doubts:
    return doubts_of_waiting(get, joins) if all(map(blocks, joins)) else doubt(Doubt.TIMING)


def doubts_of_leftovers(pending: list[Op]) -> Doubts:
    return doubt(Doubt.CALLER, unless=pending)


def may_be_joined(queue: Queue) -> bool:
    return bool(queue.joins or queue.gaps_hiding("join"))


def pending_puts(queue: Queue, join: Op) -> list[Op]:
    """Those whose items `join` is the first to wait for."""
    return [
        put for put in queue.puts if precedes(put, join) and not waiting.is_joined_between(queue, put, join)
    ]


def holds_item_at(queue: Queue, get: Op, join: Op) -> bool:
    """Whether a consumer joins the queue between taking an item and acknowledging it."""
    acknowledges_later = any(ack.seq > join.seq for ack in acks.own_acks(queue, get))
    return acknowledges_later and items.leads_to(queue, get, join, "task_done", "get")


def comes_before_consumers(queue: Queue, join: Op) -> bool:
    """Whether nothing can be taken or acknowledged until `join` has returned."""
    if join.actor.is_spawned and any(consumer.is_outside for consumer in queue.consumers):
        return False  # a caller takes items whenever it likes
    is_first = all(precedes(join, get) for get in queue.gets)
    return is_first and all(ack.actor in queue.consumers for ack in queue.acks)


def is_served_by_workers(queue: Queue) -> bool:
    return bool(queue.consumers) and all(consumer.is_spawned for consumer in queue.consumers)


def cancel_before(queue: Queue, join: Op) -> Op | None:
    """Where the first worker is cancelled, if all of them are before `join`."""
    earlier = [[op for op in worker.cancels if _is_on_the_way(op, join)] for worker in queue.consumers]
    return earlier[0][0] if earlier and all(earlier) else None


def _is_on_the_way(cancel: Op, join: Op) -> bool:
    """As opposed to in a handler, or in another branch."""
    is_apart = cancel.actor is join.actor and (cancel.place.caught or not reaches(cancel, join))
    return precedes(cancel, join) and not is_apart


def stop_flag_before(queue: Queue, join: Op, pending: list[Op]) -> Event | None:
    """Where the first worker is told to leave, if all of them are before `join` and items can be left."""

    def comes_first(flag: Event) -> bool:
        return precedes(flag, join) and not (flag.actor is join.actor and _is_last_word(flag, join))

    earlier = [list(filter(comes_first, flags.stop_flags(queue, get))) for get in queue.gets]
    if not earlier or not all(earlier) or not (queue.puts or queue.gaps_hiding("put")):
        return None
    flag = earlier[0][0]
    # Where this very join also comes before the flag, the code is used again after it was closed.
    drains = (other for other in queue.joins if not pending or other.node is join.node)
    is_drained_first = any(precedes(other, flag) for other in drains)
    return None if is_drained_first else flag


def _is_last_word(flag: Event, join: Op) -> bool:
    """A handler that sets it and then raises does not come to the join."""
    return bool(flag.place.caught) and not reaches(flag, join)


class Sentinels(NamedTuple):
    puts: list[Op]
    sent: Count
    workers: Count

    @property
    def are_too_many(self) -> bool:
        return bool(self.sent.exceeds(self.workers)) and not stopping.are_alternatives(self.puts)


def sentinels_among(queue: Queue, pending: list[Op]) -> Sentinels | None:
    """Those that a join waits for, where they stop every worker and both can be counted."""
    puts = [put for put in stopping.shutdown(queue).puts if put in pending]
    if not puts or not stopping.all_consumers_stop(queue):
        return None
    found = Sentinels(puts, queue.times(puts), queue.count(queue.consumers))
    return None if found.sent.is_unknown or found.workers.is_unknown else found


def is_last(queue: Queue, join: Op) -> bool:
    """Only after its last join does a caller take the work to be done."""
    return not join.own_loops and not any(
        op.seq > join.seq and queue.does(op, "join") for op in join.actor.ops
    )


def late_put(queue: Queue, join: Op) -> Op | None:
    """A put that can come after `join` has returned, with nothing else to see its item through."""
    for put in stopping.data_puts(queue):
        is_late = put.actor not in queue.consumers and _is_still_running(queue, put, join)
        if is_late and not _is_finished_at_shutdown(queue, put.actor):
            return put
    return None


def _is_still_running(queue: Queue, put: Op, join: Op) -> bool:
    producer, start = put.actor, put.actor.start
    if not start or not producer.is_spawned or not is_started_by(producer, join.actor):
        return False
    if not precedes(start, join) or precedes(put, join) or workers.is_out_of_hand(producer):
        return False
    return not flags.is_set_between(queue, start, join) and not waiting.may_have_waited_since(start, join)


def _is_finished_at_shutdown(queue: Queue, producer: Actor) -> bool:
    """Joining the producer, then sending the sentinels, then joining the workers leaves nothing undone."""
    sentinels = stopping.shutdown(queue).puts
    return _are_workers_joined(queue) and any(
        precedes(wait, put) for wait in producer.waits for put in sentinels
    )


def _are_workers_joined(queue: Queue) -> bool:
    return bool(queue.consumers) and all(worker.waits for worker in queue.consumers)


def early_acks(queue: Queue, join: Op) -> Iterator[tuple[Op, Event]]:
    """Each `task_done` that can release `join` before its item is handled, with the work that is left."""
    for ack in () if _are_workers_joined(queue) else queue.acks:
        is_fellow_worker = ack.actor.is_spawned and ack.actor.origin is join.actor.origin
        if is_fellow_worker and (work := acks.work_after(queue, ack)):
            yield ack, work


def still_ahead(queue: Queue, failure: Failure) -> list[Op]:
    """The untimed joins, without those that the maker of the queue skips along with its `task_done()`."""
    raiser, made = failure.event, queue.made

    def is_skipped(join: Op) -> bool:
        if not (made and made.actor is join.actor is raiser.actor) or getattr(queue.atom, "home", None):
            return False
        steps = follow_lazily(raiser, lambda event: event in (join, made), raising=failure.exception)
        return all(step.event is not join for step in steps)

    return [join for join in untimed(queue) if not is_skipped(join)]


def untimed(queue: Queue) -> list[Op]:
    """The joins that wait for as long as it takes. One that runs as a task of its own can be left."""
    return table.on_queue(queue, Kind.ACKS)
