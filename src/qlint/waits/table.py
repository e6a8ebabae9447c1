"""Every wait that has no timeout, with whatever can end it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from qlint.model.events import Actor, Event, Op
from qlint.model.graph import calls_tested_before
from qlint.model.locks import is_for_tasks, lock_identity, without_remakes
from qlint.model.model import Model, model_fact
from qlint.model.queues import Queue, blocks, blocks_by_default
from qlint.model.values import ELEMENT, LOOP, MAPPED, Atom, Obj, objects
from qlint.model.workers import actors_behind, waits_for_workers


class Kind(Enum):
    ITEM = "a `get`, which a `put` ends"
    ROOM = "a `put`, which a `get` ends"
    ACKS = "a queue's `join`, which `task_done` ends"
    END = "a wait for a worker, which that worker's end ends"
    ANSWER = "a wait for a future or an event, which whoever sets it ends"
    LOAN = "a wait for a lock or a semaphore, which its holder ends"


_ON_QUEUES = {"get": Kind.ITEM, "put": Kind.ROOM, "join": Kind.ACKS}
_ANSWERED_BY = {
    ("future", "result"): ("set_result", "set_exception", "cancel"),
    ("event", "wait"): ("set",),
}


class Wait(NamedTuple):
    op: Op
    kind: Kind
    on: Atom  # the queue, future, event or lock, or the worker's handle
    releases: Sequence[Event]
    queue: Queue | None = None

    @property
    def releasers(self) -> list[Actor]:
        return list(dict.fromkeys(release.actor for release in self.releases))


def of_kind(model: Model, *kinds: Kind) -> list[Wait]:
    return [wait for wait in _all(model) if wait.kind in kinds]


def on_queue(queue: Queue, kind: Kind) -> list[Op]:
    return _by_queue(queue.model).get((queue, kind), [])


@model_fact
def _by_queue(model: Model) -> dict[tuple[Queue | None, Kind], list[Op]]:
    found: dict[tuple[Queue | None, Kind], list[Op]] = {}
    for wait in _all(model):
        found.setdefault((wait.queue, wait.kind), []).append(wait.op)
    return found


@model_fact
def _all(model: Model) -> list[Wait]:
    return [wait for op in model.ops for wait in _waits_at(model, op)]


def _waits_at(model: Model, op: Op) -> Iterator[Wait]:
    if op.queues:
        for queue in op.queues if op.method in _ON_QUEUES and blocks(op) else ():
            is_used = op in queue.calls_by(op.actor, op.method)
            if is_used and (op.method != "put" or queue.bound):
                yield Wait(op, _ON_QUEUES[op.method], queue.atom, _releases(queue, op), queue)
    elif op.method == "acquire":
        for lock in lent_by(op) if blocks(op) else ():
            yield Wait(op, Kind.LOAN, lock, calls_on(model, lock, "release"))
    elif op.method == "submit":
        jobs = (job for job in objects(op.result.stored(ELEMENT)) if job.stored(MAPPED))
        yield from (Wait(op, Kind.END, job, [job.actor.exit]) for job in jobs if job.actor)
    elif waits_for_workers(op) and not only_looks(op):
        is_untimed = op.method == "shutdown" or blocks(op)
        for worker in actors_behind(op.targets) if is_untimed else ():
            if worker.handle:
                yield Wait(op, Kind.END, worker.handle, [worker.exit])
        for slot in objects(op.targets) if is_untimed or _is_untimed_request(op) else ():
            if not slot.actor and (methods := _ANSWERED_BY.get((slot.kind, op.method))):
                yield Wait(op, Kind.ANSWER, slot, calls_on(model, slot, *methods))


def _is_untimed_request(op: Op) -> bool:
    """Whoever waits for a lasting event with an optional timeout has chosen how long."""
    slots = objects(op.targets)
    is_request = bool(slots) and all(slot.kind == "future" or not slot.home for slot in slots)
    return is_request and blocks_by_default(op)


def only_looks(op: Op) -> bool:
    """An asyncio task or future gives its result at once, or raises that it has none yet."""
    slots = objects(op.targets)
    is_call = op.method in ("result", "exception") and not op.is_awaited
    return is_call and bool(slots) and all(map(_belongs_to_a_loop, slots))


def _belongs_to_a_loop(slot: Obj) -> bool:
    return not slot.stored(LOOP) if slot.kind == "task" else slot.kind == "future" and is_for_tasks(slot)


def is_done(wait: Op) -> bool:
    """Whether the result is asked for only once it is known to be there."""
    if wait.is_awaited or wait.method not in ("result", "exception"):
        return False
    is_checked = any(calls_tested_before(wait, "done"))
    earlier = (op for op in wait.actor.ops if op.seq < wait.seq and (op.is_awaited or op.method == "join"))
    callbacks = {atom for job in objects(wait.targets) for atom in job.stored("<callback>")}
    is_called_back = any(frame.function in callbacks for frame in wait.place.frame.stack())
    return is_checked or is_called_back or any(set(op.targets) & set(wait.targets) for op in earlier)


def _releases(queue: Queue, op: Op) -> list[Op]:
    return queue.counterparts(op) + queue.closings if queue.closings else queue.counterparts(op)


def lent_by(op: Op) -> list[Obj]:
    """The lock or semaphore that a call takes or gives back, if it can be only one."""
    targets = without_remakes(op.targets)
    semaphores = objects(targets, "semaphore")
    found = semaphores or objects(lock_identity(op.receiver), "lock", "condition")
    return found if len(found) == 1 and len(objects(targets)) == 1 else []


@model_fact
def is_a_signal(model: Model, lock: Obj) -> bool:
    """Whether someone who does not hold it releases it, to wake whoever waits for it."""
    taken: Counter[Actor] = Counter()
    for op in calls_on(model, lock, "acquire", "release"):
        if op.method == "release" and lock not in op.locks and taken[op.actor] < 1:
            return True
        taken[op.actor] += 1 if op.method == "acquire" else -1
    return False


def calls_on(model: Model, target: Obj, *methods: str) -> list[Op]:
    return [op for op in _by_target(model).get(target, ()) if op.method in methods]


@model_fact
def _by_target(model: Model) -> dict[Atom, list[Op]]:
    found: dict[Atom, list[Op]] = {}
    for op in model.ops:
        locks = lock_identity(op.receiver) if objects(op.targets, "condition") else ()
        for target in {*op.targets, *locks}:
            found.setdefault(target, []).append(op)
    return found
