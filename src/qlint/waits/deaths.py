"""The errors that end a worker, and whether anyone makes up for it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from qlint.facts import looping, stopping, workers
from qlint.library import ANY_ERROR, lineage
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Danger, Event, Op, Risk
from qlint.model.graph import events_in
from qlint.model.handlers import catches, is_caught, is_guarded
from qlint.model.model import Model, model_fact
from qlint.model.order import precedes
from qlint.model.paths import Failure, Step, follow, follow_lazily, repeats_in
from qlint.model.queues import Queue, blocks, fact
from qlint.model.values import Suspended, Values, objects
from qlint.model.workers import passes_errors_on, raced_by
from qlint.waits import leaving, table
from qlint.waits.table import Kind


def worst_fatal_failure(queue: Queue, get: Op) -> Failure | None:
    """The likeliest error in the handling of an item that keeps the worker from its next one."""
    throws = leaving.errors(queue.model)
    steps = follow(stopping.taking_work(queue, get), lambda event: queue.does(event, "get"), throws=throws)
    survived = {step.failure for step in steps if isinstance(step.event, Op)}

    def is_fatal(step: Step, failure: Failure) -> bool:
        if failure.is_signal or failure.event.own_loops[:1] != get.own_loops[:1]:
            return False
        if step.is_death:
            return True
        is_last_round = (
            get.own_loops and failure.event.next and not repeats_in(failure.event, get.own_loops[0])
        )
        return not (is_guarded(failure.event) or failure in survived or is_last_round)

    fatal = (step.failure for step in steps if step.failure and is_fatal(step, step.failure))
    return max(fatal, key=lambda failure: (failure.danger, -failure.event.seq), default=None)


def failure_in_setup(queue: Queue, get: Op) -> Failure | None:
    """An error before the loop of a worker that outlives any error inside it. It ends all of a pool alike."""
    loop, errors = get.own_loops[:1], leaving.errors(queue.model)
    handling = events_in(loop[0]) if loop else ()
    is_careful = any(catches(event.place.caught or (), ANY_ERROR) for event in handling)

    def throws(event: Event) -> Iterable[Failure]:
        return (
            errors(event) if event.seq < loop[0].head.seq and not event.place.is_in_handler_or_finally else ()
        )

    if not is_careful or len(queue.consumers) > 1:
        return None
    ends = leaving.departures(
        get.actor.entry, lambda event: isinstance(event, Op) and bool(event.queues), throws
    )
    return next((failure for failure in ends.unmended if not failure.is_signal), None)


class Death(NamedTuple):
    get: Op
    worker: Actor
    failure: Failure

    @property
    def is_foreseen(self) -> bool:
        """Whether a handler round the whole loop shows that such an error is expected."""
        return is_caught(self.failure.event, self.failure.exception)


@fact
def of_only_consumer(queue: Queue) -> Death | None:
    """None where it empties the queue as it ends, which releases the producers."""
    if len(queue.consumers) != 1 or any(map(_is_parting_sweep, queue.gets)):
        return None
    for get in queue.gets:
        if not looping.is_repeated(queue, get) and not _always_fails(queue, get):
            continue
        if not get.actor.is_spawned:
            return _in_reader_of_generator(queue, get)
        if has_one_worker(queue) and (failure := worst_fatal_failure(queue, get)):
            return Death(get, get.actor, failure)
    return None


def _always_fails(queue: Queue, get: Op) -> bool:
    return bool(get.own_loops) and any(step.failure for step in looping.after(queue, get))


def _is_parting_sweep(get: Op) -> bool:
    return bool(get.place.caught) or get.place.is_cleanup


def _in_reader_of_generator(queue: Queue, get: Op) -> Death | None:
    """A worker that hands a generator of the items to unread code takes no more once that code raises."""
    made = get.actor.start
    if not made or not made.actor.is_spawned or made.own_loops or workers.is_crowd(made.actor, queue.atom):
        return None
    throws = leaving.errors(queue.model)
    for call in made.actor.events:
        given = call.arguments.atoms() if isinstance(call, Risk) and not call.own_loops else ()
        if any(isinstance(atom, Suspended) and atom.made is made for atom in given):
            return next((Death(get, made.actor, failure) for failure in throws(call)), None)
    return None


def joins_left_waiting(queue: Queue, consumer: Actor) -> list[Op]:
    """A consumer that dies takes its own `join()` with it, and an awaited one passes its error on."""
    heeded = [wait for wait in consumer.waits if passes_errors_on(wait)]
    return [
        join
        for join in table.on_queue(queue, Kind.ACKS)
        if join.actor is not consumer and not _is_in_task_group_of(consumer, join)
        if not any(_raises_before(consumer, wait, join) for wait in heeded)
        if not _is_raced_against(queue, consumer, join)
    ]


def _raises_before(worker: Actor, wait: Op, join: Op) -> bool:
    """Asking an executor's job for its result raises its error, as awaiting a task does."""
    if wait.actor is not join.actor or wait.seq > join.seq:
        return False
    if worker.kind == "task":
        return True
    ways = follow_lazily(wait, lambda event: event is join, raising=lineage("Exception"), end=join.seq)
    return wait.method == "result" and blocks(wait) and all(step.event is not join for step in ways)


def _is_raced_against(queue: Queue, worker: Actor, join: Op) -> bool:
    """One `asyncio.wait()` for the first of the worker and the `join()` returns when the worker dies."""
    races = _races(queue.model) if worker.kind == "task" else ()
    return any(worker.handle in race and (join.actor.handle in race or join.result in race) for race in races)


@model_fact
def _races(model: Model) -> list[Values]:
    return list(filter(None, map(raced_by, model.ops)))


def _is_in_task_group_of(worker: Actor, join: Op) -> bool:
    """A task's error cancels the block of its group, and so a `join()` in it."""
    groups = objects(worker.handle.stored("<group>"), "group") if worker.handle else ()
    return any(
        wait.actor is join.actor and group.born < join.seq < wait.seq and group in wait.targets
        for group in groups
        for wait in worker.waits
    )


def is_supervised(queue: Queue, worker: Actor, joins: list[Op]) -> bool:
    """Whether someone learns of its death without first waiting in `join()`."""
    return (
        workers.is_watched(worker)
        or _is_polled(worker, joins)
        or _is_awaited_meanwhile(worker, joins)
        or _starts_its_successor(queue, worker)
    )


def _is_polled(worker: Actor, joins: list[Op]) -> bool:
    ops = (op for join in joins for op in join.actor.ops)
    return any(op.method in ("is_alive", "done") and worker.handle in op.targets for op in ops)


def _is_awaited_meanwhile(worker: Actor, joins: list[Op]) -> bool:
    if worker.kind != "task" or not any(wait.actor.is_spawned for wait in worker.waits):
        return False
    return any(wait.actor is not join.actor or wait.seq < join.seq for wait in worker.waits for join in joins)


def _starts_its_successor(queue: Queue, worker: Actor) -> bool:
    starts = {consumer.start.node for consumer in queue.consumers if consumer.start}
    return any(event.node in starts for event in worker.events if event.place.is_in_handler_or_finally)


def has_one_worker(queue: Queue) -> bool:
    return not queue.count([actor for actor in queue.consumers if actor.is_spawned]).may_be_several


def doubts(queue: Queue, failure: Failure, joins: list[Op]) -> Doubts:
    """The rest of a pool carries on after one death."""
    is_felt = has_one_worker(queue) or _is_deliberate(failure) or _strands_a_sentinel(queue, joins)
    is_second_error = failure.event.place.caught and not _is_deliberate(failure)
    return (
        doubt(Doubt.FAILURE)
        | doubt(Doubt.HARM, unless=is_felt)
        | doubt(Doubt.RECORD, unless=not is_second_error)
    )


def _is_deliberate(failure: Failure) -> bool:
    """A `raise` for some items comes again, until it has ended every worker."""
    return failure.danger is Danger.RAISE


def _strands_a_sentinel(queue: Queue, joins: list[Op]) -> bool:
    """Whether the join waits for the sentinels too, so that the death of any one worker hangs it."""
    return any(precedes(put, join) for put in stopping.shutdown(queue).puts for join in joins)
