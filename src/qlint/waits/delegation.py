"""Items that one actor takes, and that a worker or a callback which it starts is left to acknowledge."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from qlint.facts import acks, stopping, workers
from qlint.model.conditions import Judge
from qlint.model.events import Actor, Assume, Change, Event, Op
from qlint.model.graph import events_between
from qlint.model.order import is_started_by
from qlint.model.paths import Failure, follow, reaches
from qlint.model.queues import Queue
from qlint.model.resolve import contents, ingredients
from qlint.model.values import JOB, Derived, objects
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
    ends = leaving.departures(actor.entry, lambda e: _acknowledges(queue, e), leaving.errors(queue.model))
    fatal = {step.failure for step in ends.gone if step.is_death}
    return next((failure for failure in ends.unmended if failure in fatal and not failure.is_signal), None)


def _acknowledges(queue: Queue, event: Event) -> bool:
    """The same call may also lead into a class that stands in for the queue, such as a backport."""
    call = event.place.frame.call
    is_stand_in = call and any(ack.node is call.node for ack in queue.calls_by(event.actor, "task_done"))
    return bool(is_stand_in) or queue.does(event, "task_done")


def branch_past(queue: Queue, get: Op, duties: Collection[Event]) -> Assume | None:
    """The test by which an ordinary item leads a consumer to its next one, past all of these."""
    if not get.own_loops:
        return None
    nodes = {duty.node for duty in duties}

    def is_settled(event: Event) -> bool:
        return event.node in nodes or _passes_on(event, get)

    end = get.own_loops[0].end
    hopeful = acks.leading_to(queue, events_between(get.actor, get.seq + 1, end + 1), is_settled)

    def ends(event: Event) -> bool:
        is_past = isinstance(event, Assume) and event not in hopeful
        return is_past or is_settled(event) or queue.does(event, "get")

    for step in follow(stopping.taking_work(queue, get), ends, end=end):
        branch = step.event
        if isinstance(branch, Assume) and not step.failure and _is_a_choice(branch, get, hopeful):
            is_open = Judge(step.known).truth(branch.test) in (None, branch.holds)
            if is_open and reaches(step, get, is_settled):
                return branch
    return None


def _passes_on(event: Event, get: Op) -> bool:
    """Whether the item is kept for later, or sent on."""
    given = event.item if isinstance(event, Op) and event.method == "put" else getattr(event, "values", ())
    return isinstance(event, Op | Change) and get.result in contents(given, 1)


def _is_a_choice(branch: Assume, get: Op, hopeful: set[Event]) -> bool:
    """As opposed to the end of a row of tests, for a kind of item that may not exist, or a test for none."""
    asked = branch.test[0]
    is_of_kind = (
        isinstance(asked, Derived) and asked.operator in ("isinstance", "==", "in") and not branch.holds
    )
    is_of_presence = get.result in ingredients(branch.test) and not isinstance(asked, Derived)
    has_other_side = any(side in hopeful for fork in branch.previous for side in fork.next)
    return has_other_side and not is_of_kind and not is_of_presence


def undelegated(queue: Queue, get: Op) -> Assume | None:
    """Where a consumer that leaves each `task_done` to a worker goes on without starting one."""
    starts = [ack.actor.start for ack in queue.acks]
    own = [start for start in starts if start and start.actor is get.actor and start.seq > get.seq]
    is_delegated = own and len(own) == len(starts) and not any(ack.own_loops for ack in queue.acks)
    return branch_past(queue, get, own) if is_delegated else None
