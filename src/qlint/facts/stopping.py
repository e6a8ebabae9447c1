"""Sentinels: which puts send them, which consumers stop on them, and how many there are."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from qlint.facts import checks, items, looping, workers
from qlint.facts.items import Item
from qlint.model.counts import Count
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Op
from qlint.model.graph import guards
from qlint.model.order import is_started_by
from qlint.model.paths import Step, follow, known_at, reaches
from qlint.model.queues import Queue, actors_of, blocks, fact, patience
from qlint.model.resolve import ingredients
from qlint.model.values import Unknown


class Shutdown(NamedTuple):
    """The sentinels on a queue, and the gets that stop on them."""

    puts: list[Op]
    gets: list[Op]

    @property
    def workers(self) -> list[Actor]:
        return actors_of(self.gets)

    @property
    def senders(self) -> list[Actor]:
        return actors_of(self.puts)


@fact
def stops_on(queue: Queue, get: Op, item: Item) -> bool:
    """Whether `item` is sure to end the consumer's loop."""
    if looping.is_repeated(queue, get):
        return looping.is_sure_to_leave(queue, get, item)
    # An iterator's loop is its caller's, and ends when the iterator raises StopIteration.
    steps = looping.after(queue, get, item) if get.actor.kind == "caller" and item.puts else []
    return bool(steps) and all(step.thrown and step.thrown[0].startswith("Stop") for step in steps)


def taking_work(queue: Queue, get: Op) -> list[Step]:
    """The `get` with each sort of item that is no sentinel. A consumer may go by tag or class."""
    work = (i for i in items.possible(queue, get) if i is items.DATA or not stops_on(queue, get, i))
    return [Step(get, known_at(get) | items.supposing(queue, get, item)) for item in work]


@fact
def shutdown(queue: Queue) -> Shutdown:
    pairs = [
        (item, get)
        for get in queue.gets
        for item in items.possible(queue, get)
        if item.puts and stops_on(queue, get, item)
    ]
    puts = dict.fromkeys(put for item, _ in pairs for put in item.puts)
    return Shutdown(list(puts), list(dict.fromkeys(get for _, get in pairs)))


@fact
def data_puts(queue: Queue) -> list[Op]:
    """Those that send anything but a sentinel."""
    sentinels = set(shutdown(queue).puts)
    return [put for put in queue.puts if put not in sentinels and not _passes_sentinel_on(queue, put)]


def _passes_sentinel_on(queue: Queue, put: Op) -> bool:
    """Whether a consumer comes to this put only when it has taken a sentinel."""
    gets = [get for get in shutdown(queue).gets if get.actor is put.actor and get.seq < put.seq]
    if not gets or any(items.leads_to(queue, get, put, "get") for get in gets):
        return False
    return items.comes_from(put.item, gets[0])


def is_relayed(queue: Queue) -> bool:
    """Whether a worker that takes a sentinel puts one back for the next."""
    return any(
        stops_on(queue, get, item) and _puts_after(queue, get, item)
        for get in shutdown(queue).gets
        for item in items.distinct(queue)
    )


def _puts_after(queue: Queue, get: Op, item: Item) -> bool:
    steps = follow(get, lambda event: queue.does(event, "put"), items.supposing(queue, get, item))
    return any(isinstance(step.event, Op) for step in steps)


def gets_needing_sentinel(queue: Queue) -> list[Op]:
    """Those of workers that have no other way out."""
    return [
        get
        for get in shutdown(queue).gets
        if get.actor.is_spawned and (not looping.has_other_exit(queue, get) or _is_ended_too_late(queue, get))
    ]


def own_pool(queue: Queue, pool: list[Actor], sender: Actor) -> list[Actor]:
    """Where each of several entry points starts workers and stops them again, only one is run."""
    senders = {put.actor.origin for put in shutdown(queue).puts}
    are_rivals = all(worker.origin in senders and worker.origin.is_outside for worker in pool)
    return [worker for worker in pool if not are_rivals or worker.origin is sender.origin] or pool


def _is_ended_too_late(queue: Queue, get: Op) -> bool:
    """Whether the sender of the sentinels joins the worker before anyone would end it by force."""
    worker = get.actor
    if queue.closings or get.endings or looping.leaves_when_idle(queue, get) or not worker.cancels:
        return False
    joins = [join for put in shutdown(queue).puts for join in _joins_after(put, worker)]
    return any(all(_comes_too_late(cancel, join) for cancel in worker.cancels) for join in joins)


def _joins_after(put: Op, worker: Actor) -> list[Op]:
    return [
        join
        for join in filter(blocks, worker.waits)
        if put.actor is join.actor and put.seq < join.seq and not put.place.caught
        if join.place.caught is put.place.caught and _is_unconditional(join, put)
    ]


def _is_unconditional(join: Op, put: Op) -> bool:
    """A join of only those that are seen to have ended waits for nothing."""
    tests = (test for test in guards(join) if test.seq > put.seq)
    return not any(
        isinstance(atom, Unknown) and isinstance(atom.origin, Op)
        for test in tests
        for atom in ingredients(test.test)
    )


def _comes_too_late(cancel: Op, join: Op) -> bool:
    """It follows the join, or it is made only on an error, or by a method for giving up."""
    if cancel.actor is join.actor:
        return cancel.seq > join.seq or bool(cancel.place.caught)
    return cancel.actor.kind == "caller" and not is_started_by(join.actor, cancel.actor)


def doubts_of_blocking(queue: Queue, get: Op, rival: Op | None) -> Doubts:
    """A worker that waits for its next item comes to no harm, if a sentinel or its rival then wakes it."""
    is_refilled = rival is not None and any(put.seq > rival.seq for put in queue.calls_by(rival.actor, "put"))
    is_woken = is_refilled or (get.actor.is_spawned and get in shutdown(queue).gets)
    return doubt(Doubt.RECORD, unless=not (blocks(get) and is_woken))


def all_consumers_stop(queue: Queue) -> bool:
    return len(shutdown(queue).workers) == len(queue.consumers)


def sentinels_sent(queue: Queue) -> tuple[Count, list[Op]]:
    """What one way of shutting down sends: a way that falls short and then joins, or else the most."""
    by_origin: dict[Actor, list[Op]] = {}
    for put in shutdown(queue).puts:
        by_origin.setdefault(put.actor.origin, []).append(put)
    ways = [(queue.times(puts), puts) for puts in by_origin.values()]
    pool = shutdown(queue).workers
    for sent, puts in ways if len(ways) > 1 else ():
        is_awaited = all(_joins_after(puts[-1], worker) for worker in pool)
        is_fixed = puts[-1].actor.kind == "caller" and not any(put.own_loops for put in puts)
        if is_awaited and is_fixed and queue.count(pool).exceeds(sent):
            return sent, puts
    best = ways[0]
    for way in ways[1:]:
        best = way if way[0].exceeds(best[0]) is not False else best
    return best


def are_alternatives(puts: list[Op]) -> bool:
    """Whether some of these lie on different branches, so that their numbers do not add up."""
    return any(
        a.actor is not b.actor or a.place.caught or b.place.caught or not reaches(a, b)
        for a, b in pairwise(puts)
    )


def lone_sentinel(queue: Queue) -> tuple[Op, str] | None:
    """One sentinel for several workers, with why that would be enough."""
    stop = shutdown(queue)
    first = [put for put in stop.puts if put.actor not in queue.consumers]
    if not first or queue.times(first).number != 1 or not queue.count(stop.workers).may_be_several:
        return None
    return first[0], "the workers pass it on" if is_relayed(queue) else "the others have another way out"


def is_dropped_when_full(queue: Queue, put: Op) -> bool:
    """Whether the put gives up quietly. A `while` around it may try again."""
    gives_up = bool(queue.bound) and patience(put) == "never" and checks.is_failure_handled(put)
    return gives_up and all(loop.is_for for loop in put.own_loops)


def _signs_off(worker: Actor) -> bool:
    """Whether its starter waits for a marker that it sends in turn."""
    sends_one = any(op.method == "put" and items.are_constants(op.item) for op in worker.ops)
    return sends_one and workers.answers_its_starter(worker)


def doubts_of_shortage(pool: list[Actor], count: Count, sent: Count) -> Doubts:
    is_short = count.exceeds(sent) and not count.may_well_be_one
    is_comparable = count.exceeds(sent) or sent.number is not None
    return (
        doubt(Doubt.WAITER, unless=_is_missed(pool))
        | doubt(Doubt.COUNT, unless=is_short)
        | doubt(Doubt.RECORD, unless=is_comparable and _run_the_same_code(pool))
    )


def doubts_of_dropping(pool: list[Actor]) -> Doubts:
    return doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=_is_missed(pool))


def _is_missed(pool: list[Actor]) -> bool:
    return any(any(map(blocks, w.waits)) or workers.holds_up_exit(w) or _signs_off(w) for w in pool)


def _run_the_same_code(pool: list[Actor]) -> bool:
    """Different stages that read one queue are mostly alternatives."""
    firsts = (next((e.place.frame.function for e in w.events if e.place.frame.function), None) for w in pool)
    return len({function and function.node for function in firsts}) == 1
