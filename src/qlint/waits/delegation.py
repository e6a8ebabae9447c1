"""Items that one actor takes, and that a worker or a callback which it starts is left to acknowledge."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import workers
from qlint.model.events import Actor, Op
from qlint.model.order import is_started_by
from qlint.model.paths import Failure
from qlint.model.queues import Queue
from qlint.model.values import JOB, objects
from qlint.waits import leaving, table
from qlint.waits.table import Kind


class Lapse(NamedTuple):
    get: Op
    ack: Op
    failure: Failure
    join: Op


def lapses(queue: Queue) -> Iterator[Lapse]:
    for join in table.on_queue(queue, Kind.ACKS)[:1]:
        for ack in queue.acks:
            delegate = ack.actor
            get = next((get for get in queue.gets if is_started_by(delegate, get.actor)), None)
            if get and delegate not in queue.consumers and not ack.own_loops:
                failure = _in_job(queue, delegate) or _in_delegate(queue, delegate, join)
                yield from [Lapse(get, ack, failure, join)] if failure else []


def _in_delegate(queue: Queue, delegate: Actor, join: Op) -> Failure | None:
    is_heard_of = workers.is_watched(delegate) or any(wait.seq < join.seq for wait in delegate.waits)
    return None if is_heard_of or not delegate.is_spawned else _fatal_failure(queue, delegate)


def _in_job(queue: Queue, callback: Actor) -> Failure | None:
    """A pool calls back only when the job succeeds."""
    jobs = objects(callback.handle.stored(JOB)) if callback.handle else []
    return next(filter(None, (_fatal_failure(queue, job.actor) for job in jobs if job.actor)), None)


def _fatal_failure(queue: Queue, actor: Actor) -> Failure | None:
    ends = leaving.departures(actor.entry, lambda e: queue.does(e, "task_done"), leaving.errors(queue.model))
    fatal = {step.failure for step in ends.gone if step.is_death}
    return next((failure for failure in ends.unmended if failure in fatal and not failure.is_signal), None)
