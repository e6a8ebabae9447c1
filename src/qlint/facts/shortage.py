"""Whether each worker that needs a sentinel gets one in time."""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple

from qlint.facts import checks, flags, growth, items, looping, stopping, workers
from qlint.model.counts import Count
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Change, Danger, Event, Op, Risk
from qlint.model.graph import guards
from qlint.model.handlers import attempts_above
from qlint.model.order import is_started_by, runs_before, share_a_loop
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks, one_at_each_place, patience
from qlint.model.resolve import ingredients
from qlint.model.values import Unknown


def gets_needing_sentinel(queue: Queue) -> list[Op]:
    """Those of workers that have no other way out."""
    return [
        get
        for get in stopping.shutdown(queue).gets
        if get.actor.is_spawned and (not looping.has_other_exit(queue, get) or _is_ended_too_late(queue, get))
    ]


def own_pool(queue: Queue, pool: list[Actor], sender: Actor) -> list[Actor]:
    """Where each of several entry points starts workers and stops them again, only one is run."""
    senders = {put.actor.origin for put in stopping.shutdown(queue).puts}
    are_rivals = all(worker.origin in senders and worker.origin.is_outside for worker in pool)
    return [worker for worker in pool if not are_rivals or worker.origin is sender.origin] or pool


def _is_ended_too_late(queue: Queue, get: Op) -> bool:
    """Whether the sender of the sentinels joins the worker before anyone would end it by force."""
    worker = get.actor
    if queue.closings or get.endings or looping.leaves_when_idle(queue, get) or not worker.cancels:
        return False
    joins = [join for put in stopping.shutdown(queue).puts for join in _joins_after(put, worker)]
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


def sentinels_sent(queue: Queue) -> tuple[Count, list[Op]]:
    """What one way of shutting down sends: a way that falls short and then joins, or else the most."""
    by_origin: dict[Actor, list[Op]] = {}
    for put in stopping.shutdown(queue).puts:
        by_origin.setdefault(put.actor.origin, []).append(put)
    ways = [(queue.times(puts), puts) for puts in by_origin.values()]
    pool = stopping.shutdown(queue).workers
    for sent, puts in ways if len(ways) > 1 else ():
        is_awaited = all(_joins_after(puts[-1], worker) for worker in pool)
        is_fixed = puts[-1].actor.kind == "caller" and not any(put.own_loops for put in puts)
        if is_awaited and is_fixed and queue.count(pool).exceeds(sent):
            return sent, puts
    best = ways[0]
    for way in ways[1:]:
        best = way if way[0].exceeds(best[0]) is not False else best
    return best


class HastyJoin(NamedTuple):
    put: Op
    join: Op
    running: Count  # how many workers there are by then

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=not self.running.may_well_be_one)


def hasty_join(queue: Queue, pool: list[Actor]) -> HastyJoin | None:
    """One worker is joined after the first sentinel, which any of the others may have taken."""
    for sender in stopping.shutdown(queue).senders:
        first, *later = (put for put in stopping.shutdown(queue).puts if put.actor is sender)
        join = min(
            (j for worker in pool for j in _joins_after(first, worker)), key=attrgetter("seq"), default=None
        )
        if join is None or first.own_loops != join.own_loops or any(put.seq < join.seq for put in later):
            continue
        running = [
            w
            for w in pool
            if w.start and runs_before(w.start, first) and not share_a_loop(w.loops, join.loops)
        ]
        if (later or first.own_loops) and queue.count(running).may_be_several:
            return HastyJoin(first, join, queue.count(running))
    return None


def lone_sentinel(queue: Queue) -> tuple[Op, str] | None:
    """One sentinel for several workers, with why that would be enough."""
    stop = stopping.shutdown(queue)
    first = [put for put in stop.puts if put.actor not in queue.consumers]
    if not first or queue.times(first).number != 1 or not queue.count(stop.workers).may_be_several:
        return None
    return first[0], "the workers pass it on" if stopping.is_relayed(
        queue
    ) else "the others have another way out"


def is_dropped_when_full(queue: Queue, put: Op) -> bool:
    """Whether the put gives up quietly. A `while` around it may try again."""
    gives_up = bool(queue.bound) and patience(put) == "never" and checks.is_failure_handled(put)
    return gives_up and all(loop.is_for for loop in put.own_loops) and not _makes_up_for(put)


def _makes_up_for(put: Op) -> bool:
    """Whether its handler does more than report the failure."""
    entries = {first for attempt in attempts_above(put) for _, first in attempt.handlers}

    def ends(event: Event) -> bool:
        is_deed = type(event) in (Event, Op, Change) or (
            isinstance(event, Risk) and event.danger is Danger.CALL
        )
        return event not in entries and (is_deed or event.place.caught is put.place.caught)

    steps = follow(put, ends, raising=put.failures[0])
    return any(step.event.place.caught not in (None, put.place.caught) for step in steps)


def dropped_for_one(queue: Queue) -> tuple[Op, Op] | None:
    """The only sentinel of a lone consumer, which a full queue drops, and the `get` that needs it."""
    puts, gets = stopping.shutdown(queue)
    if (
        len(one_at_each_place(puts)) != 1
        or not is_dropped_when_full(queue, puts[0])
        or not growth.can_fill(queue)
    ):
        return None
    put, get = puts[0], gets[0]
    has_made_room = any(op.seq < put.seq for op in queue.calls_by(put.actor, "get", "join"))
    is_stuck = blocks(get) and not looping.has_other_exit(queue, get) and not flags.stop_flags(queue, get)
    is_stuck = is_stuck and not flags.is_shut_out(get, put)
    is_missed = not get.actor.is_spawned or _is_missed([get.actor])
    return (put, get) if is_stuck and is_missed and not has_made_room and put.actor is not get.actor else None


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
