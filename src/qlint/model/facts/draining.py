"""Why nobody may come to make room in a full queue."""

from __future__ import annotations

from typing import NamedTuple

from qlint.model.counts import Count, times, total
from qlint.model.events import Danger, Event, Op
from qlint.model.facts import growth, items, stopping
from qlint.model.order import asks_which_thread, is_started_by, precedes
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks


class Jam(NamedTuple):
    is_certain: bool
    reason: str
    advice: str
    party: Event | None
    label: str


def jam(queue: Queue, put: Op) -> Jam | None:
    bound = queue.bound
    if not bound or growth.fits(queue) or queue.atom.escaped or queue.calls("shutdown"):
        return None
    for find in (_filled_first, _self_fed, _cycle, _abandoned, _read_too_little, _surplus_sentinels):
        if found := find(queue, put, bound):
            return found
    return None


def _filled_first(queue: Queue, put: Op, bound: Count) -> Jam | None:
    def waits_for(get: Op) -> bool:
        is_interleaved = set(put.own_loops) & {
            loop for a in get.actor.ancestry() for loop in (*get.loops, *a.loops)
        }
        return precedes(put, get) and not is_interleaved and not get.actor.origin.is_assumed

    if (
        not queue.gets
        or not all(map(waits_for, queue.gets))
        or any(get.actor.origin is not put.actor.origin for get in queue.gets)
    ):
        return None
    count = total(times(other, queue.atom) for other in queue.puts if other is put or precedes(other, put))
    is_over = count.exceeds(bound)
    if is_over is False or (is_over is None and not any(s.kind != "setting" for s in count.symbols)):
        return None
    first = queue.gets[0]
    party = (
        first if first.actor is put.actor or not first.actor.start or put.actor.waits else first.actor.start
    )
    advice = "start the consumers before filling the queue, and read it before joining the producers"
    return Jam(
        count.number is not None and bound.number is not None,
        "nothing reads it until all is put",
        advice,
        party,
        "reading starts here",
    )


def _self_fed(queue: Queue, put: Op, bound: Count) -> Jam | None:
    own = [
        get
        for get in queue.gets
        if get.actor is put.actor and stopping.is_repeated(queue, get) and queue.is_same_one(put, get)
    ]
    if (
        not own
        or asks_which_thread(put)
        or put not in stopping.data_puts(queue)
        or not set(own[0].own_loops) & set(put.own_loops)
    ):
        return None
    is_one_for_one = put.own_loops == own[0].own_loops
    feeders = [other for other in queue.puts if other.actor is not put.actor and not precedes(other, put)]
    if is_one_for_one and (not feeders or growth.is_pool(queue)):
        return None
    if any(actor.is_spawned and not any(p.actor is actor for p in queue.puts) for actor in queue.consumers):
        return None
    advice = "leave the queue unbounded, or use `put_nowait()` and handle `Full`"
    return Jam(
        False,
        "the workers that would make room are the ones waiting",
        advice,
        own[0],
        "the same worker takes items here",
    )


def _cycle(queue: Queue, put: Op, bound: Count) -> Jam | None:
    """All the input is put before any output is read, and the workers in between fill their output."""
    for worker in queue.consumers if put.own_loops else ():
        for reply in worker.ops:
            for output in reply.queues if reply.method == "put" and blocks(reply) else ():
                is_late = all(
                    precedes(put, get) and not set(get.loops) & set(put.own_loops) for get in output.gets
                )
                if output is queue or not output.bound or not output.gets or not is_late:
                    continue
                if any(get.actor is not put.actor for get in output.gets):
                    continue
                count, room = times(put, queue.atom), bound + output.bound + queue.count(queue.consumers)
                if count.exceeds(room) is not False and not growth.fits(output):
                    reason = f"its workers wait for room in {output}, which is read only afterwards"
                    advice = "read the results while feeding, in another thread, or leave one queue unbounded"
                    return Jam(
                        count.number is not None and room.number is not None,
                        reason,
                        advice,
                        reply,
                        "the workers wait here",
                    )
    return None


def _abandoned(queue: Queue, put: Op, bound: Count) -> Jam | None:
    """The only consumer can stop early, and then waits for the producer."""
    if len(queue.consumers) != 1 or not put.own_loops or not is_started_by(put.actor, queue.consumers[0]):
        return None
    waits = [wait for wait in put.actor.waits if blocks(wait) and wait.actor is queue.consumers[0]]
    throws = queue.world.dangers.at_least(Danger.CALL)
    for get in queue.gets if waits else ():
        if (
            not stopping.is_repeated(queue, get)
            or not blocks(get)
            or any(loop.is_for or loop.is_counted for loop in get.own_loops)
        ):
            continue
        steps = follow(
            get,
            lambda e: e in waits or queue.does(e, "get", "empty", "shutdown"),
            items.supposing(queue, get),
            throws,
        )
        for step in steps:
            is_flagged = (
                step.failure is None and bool(items.tests(queue, get)) and not stopping.shutdown(queue).puts
            )
            if step.event in waits and not is_flagged:
                advice = "drain the queue before joining the producer, or give `put()` a timeout"
                return Jam(
                    False,
                    "the consumer can stop reading, and then waits for this producer",
                    advice,
                    step.event,
                    "it waits here",
                )
    return None


def _read_too_little(queue: Queue, put: Op, bound: Count) -> Jam | None:
    if not queue.is_closed or not queue.gets:
        return None
    sent, taken = (total(times(op, queue.atom) for op in ops) for ops in ([put], queue.gets))
    if ((sent - taken - bound).number or 0) <= 0:
        return None
    reason = f"{sent:item} are put, and only {taken} taken"
    return Jam(
        True, reason, "read every item, or tell the producer to stop", queue.gets[0], "it is read here"
    )


def _surplus_sentinels(queue: Queue, put: Op, bound: Count) -> Jam | None:
    stop = stopping.shutdown(queue)
    if (
        put not in stop.puts
        or len(stop.workers) != len(queue.consumers)
        or not all(w.is_spawned for w in stop.workers)
    ):
        return None
    sent, workers = times(put, queue.atom), queue.count(stop.workers)
    if ((sent - workers - bound).number or 0) <= 0:
        return None
    reason = f"{sent:sentinel} are sent, and only {workers:worker} take one"
    return Jam(
        True, reason, "send one sentinel for each worker", stop.workers[0].start, "the workers start here"
    )
