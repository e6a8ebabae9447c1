"""Cycles within one worker or one executor: the waiter is itself what it waits for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import event_loops, own_object, threads
from qlint.library import lineage
from qlint.model.counts import Count, at_once, number_of, total
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Actor, Op, Risk
from qlint.model.graph import events_between, guards
from qlint.model.handlers import handlers_above
from qlint.model.model import Model
from qlint.model.paths import follow, follow_lazily, reaches
from qlint.model.resolve import resolve
from qlint.model.values import ELEMENT, OWN_LOOP, Obj, external, objects
from qlint.model.workers import actors_behind, handles_behind, waits_for_workers
from qlint.waits import table
from qlint.waits.table import Kind

_NO_LOOP = lineage("RuntimeError")
_FEWEST_BY_DEFAULT = 5  # the threads of an executor on a machine with one core


def self_joins(model: Model) -> Iterator[Op]:
    """A timeout is no help: a thread that joins itself gets an error at once."""
    for op in model.ops:
        worker = op.actor
        if not worker.is_spawned or op.queues or op.place.is_offloaded or not waits_for_workers(op):
            continue
        is_own = worker in actors_behind(op.targets) and _is_own_handle(op) and _is_reached(model, op)
        if is_own and not (table.only_looks(op) or table.is_done(op) or _is_foreseen(op)):
            yield op


def may_pick_others(wait: Op) -> bool:
    """Whether it waits for some of a collection of workers, chosen by a test that may leave this one out."""
    if not wait.actor.handle or not wait.actor.handle.is_listed:
        return False
    rounds = [loop for loop in wait.own_loops if loop.is_for][-1:]
    return any(test.seq > loop.head.seq for loop in rounds for test in guards(wait))


def _is_own_handle(wait: Op) -> bool:
    """One actor stands for a worker and for those that it starts in turn, and for a loop's worth of them."""
    own = wait.actor.handle
    starts = (handle.made for handle in handles_behind(wait.targets) if handle.actor)
    if own is None or any(made.actor is wait.actor and made.seq < wait.seq for made in starts):
        return False
    if own.cls and wait.receiver == (own,) and own_object.is_on_itself(wait):
        return not threads.may_be_moved(wait)
    is_one_of_many = (
        (own.made.loops or own.is_listed)
        and own in wait.targets
        and not (_waits_for_each(wait) or _is_kept_by_its_object(wait, own))
    )
    is_one_of_many = is_one_of_many or _are_looked_up(wait, own)
    return not is_one_of_many and not _is_given_at_start(wait) and not threads.may_be_moved(wait)


def _are_looked_up(wait: Op, own: Obj) -> bool:
    """Whether the workers that it waits for together were picked from their table by key."""
    earlier = events_between(wait.actor, wait.place.frame.born, wait.seq)
    tables = (event.table for event in earlier if isinstance(event, Risk) and event.own_loops)
    return bool(objects(wait.targets, "group")) and any(
        own in resolve(held.stored(ELEMENT)) for table in tables for held in objects(resolve(table), "dict")
    )


def _is_reached(model: Model, wait: Op) -> bool:
    """A worker often closes its owner from a handler."""
    throws = model.dangers.at_least(CREDIBLE) if wait.place.caught else None
    end = wait.own_loops[0].end if wait.own_loops else wait.seq
    steps = follow_lazily(wait.actor.entry, lambda event: event is wait, throws=throws, end=end)
    return any(step.event is wait for step in steps)


def _is_kept_by_its_object(wait: Op, handle: Obj) -> bool:
    """Whether each of many objects has one worker, which finds its handle through `self`."""
    owner = handle.home.parent if handle.home else None
    is_one_each = isinstance(owner, Obj) and owner.made.loops == handle.made.loops and not handle.is_listed
    return is_one_each and own_object.is_on_its_field(wait) and own_object.is_never_left(wait)


def _is_given_at_start(wait: Op) -> bool:
    """An argument is older than the worker, though it may come from where the worker is then kept."""
    first = [
        frame for frame in wait.place.frame.stack() if frame.function and frame.born >= wait.actor.entry.seq
    ][-1:]
    given = {
        atom
        for frame in first
        for parameter in (frame.function.node.code.parameters if frame.function else ())
        for atom in frame.stored(parameter.name)
    }
    outer = first[0].parent if first else None
    if outer and outer.function and (closure := first[0].function):
        captured = outer.namespace.module.uses(closure.node).names
        given |= {atom for name in captured for atom in outer.fields.get(name, ())} - {wait.actor.handle}
    lists = objects(tuple(given), "list", "tuple", "set")
    given |= {atom for made in lists if _is_made_for(wait.actor, made) for atom in made.stored(ELEMENT)}
    members = (atom for group in objects(wait.receiver, "group") for atom in group.stored(ELEMENT))
    return not given.isdisjoint((*wait.receiver, *members))


def _is_made_for(worker: Actor, container: Obj) -> bool:
    """Whether it is filled anew for each worker, before that one exists."""
    is_full = all(step.event.seq < worker.birth.seq for step in container.growth)
    return is_full and container.made.loops == worker.loops and not container.home


def _waits_for_each(wait: Op) -> bool:
    lists = (held for loop in wait.own_loops for held in objects(resolve(loop.iterable)))
    return any(wait.actor.handle in resolve(held.stored(ELEMENT)) for held in lists)


def _is_foreseen(wait: Op) -> bool:
    """A task that has cancelled itself leaves at the `await`, as any cancelled task does."""
    cancels = (op for op in wait.actor.ops if op.method == "cancel" and op.seq < wait.seq)
    return (
        threads.has_asked_who_it_is(wait)
        or any("RuntimeError" in names for names in handlers_above(wait))
        or (wait.actor.kind == "task" and any(wait.actor in actors_behind(op.targets) for op in cancels))
    )


def waits_for_own_loop(model: Model) -> Iterator[Op]:
    """Where a loop's thread blocks until that very loop has run a coroutine."""
    for op in model.ops:
        if op.method != "result" or op.is_awaited:
            continue
        is_own = any(_is_on_own_loop(op, task) for task in objects(op.targets, "task"))
        if is_own and not (threads.has_asked_who_it_is(op) or _has_found_no_loop(op) or table.is_done(op)):
            yield op


def _has_found_no_loop(wait: Op) -> bool:
    """Whether the only way on to it from `get_running_loop()` is by that call's error."""
    earlier = events_between(wait.actor, wait.place.frame.born, wait.seq)
    return any(
        not reaches(call, wait)
        and any(step.event is wait for step in follow(call, lambda e: e is wait, raising=_NO_LOOP))
        for call in earlier
        if isinstance(call, Risk) and external("asyncio.get_running_loop") in call.callee
    )


def _is_on_own_loop(wait: Op, task: Obj) -> bool:
    if task.stored(OWN_LOOP) and wait.actor is task.made.actor and not wait.place.is_offloaded:
        return True
    loop = event_loops.sent_to(task)
    return bool(wait.place.event_loop and loop) and loop == event_loops.loop_of(wait.actor)


class Starvation(NamedTuple):
    wait: Op
    job: Actor  # which is waited for
    pool: Obj
    doubts: Doubts


def starvations(model: Model) -> Iterator[Starvation]:
    nested = [
        (wait.op, job, pool)
        for wait in table.of_kind(model, Kind.END)
        for job in wait.releasers
        if (pool := job.pool) and pool is _pool_of(wait.op)
        if _is_one_pool(pool, job) and _is_submitted_by_a_job(wait.op, job) and not table.is_done(wait.op)
        if not threads.has_asked_who_it_is(wait.op)
    ]
    for wait, job, pool in nested:
        waiters = list(dict.fromkeys(op.actor for op, _, other in nested if other is pool))
        count = total(at_once(waiter, pool) for waiter in waiters)
        is_recursive = any(
            job.start and other.start and job.start.node is other.start.node for other in waiters
        )
        width = _width(pool)
        is_full = (count + Count.of(1)).exceeds(width)
        is_at_will = wait.actor.origin.is_outside and wait.actor.origin is not pool.made.actor
        if is_full is not False or is_recursive or is_at_will:
            is_counted = is_full and count.number is not None and width.number is not None
            doubts = doubt(Doubt.RECORD, unless=is_full is not False or is_recursive)
            yield Starvation(wait, job, pool, doubts | doubt(Doubt.COUNT, unless=is_counted))


def _pool_of(op: Op) -> Obj | None:
    return op.place.executor or op.actor.pool


def _is_one_pool(pool: Obj, job: Actor) -> bool:
    """As opposed to one for each level or each job."""
    maker = pool.made.place.frame.function
    is_per_call = maker and not pool.home and any(op.place.frame.function is maker for op in job.ops)
    return not (pool.is_listed or is_per_call) and all(
        actor.pool is not pool for actor in pool.made.actor.ancestry()
    )


def _is_submitted_by_a_job(wait: Op, job: Actor) -> bool:
    """One that was submitted earlier is ahead in the queue, and so has a worker already."""
    return wait.method == "submit" or any(
        handle.made.actor is wait.actor for handle in objects(wait.targets) if handle.actor is job
    )


def _width(pool: Obj) -> Count:
    given = pool.arguments.get(0, "max_workers") or pool.arguments.get(None, "processes")
    return number_of(given) if given else Count.of(_FEWEST_BY_DEFAULT)
