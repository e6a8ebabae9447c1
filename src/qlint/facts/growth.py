"""Which puts make a queue grow, and what keeps it small."""

from __future__ import annotations

import math

from qlint.facts import checks, items, looping, stopping, workers
from qlint.model.counts import Count, loops_since_received, total
from qlint.model.events import Actor, Loop, Op
from qlint.model.graph import events_in
from qlint.model.model import Model, model_fact
from qlint.model.paths import repeats_in
from qlint.model.queues import PROBES, Queue, fact, patience
from qlint.model.resolve import original_of, resolve
from qlint.model.values import CONTAINERS, Atom, Obj, objects


def needs_limit(queue: Queue) -> bool:
    """Whether it has none, and can have a backlog. The pipe limits a `multiprocessing.SimpleQueue`."""
    if not queue.is_unbounded or queue.type.name == "multiprocessing.SimpleQueue":
        return False
    return not _stays_in_one_thread(queue) and not is_pool(queue)


def _stays_in_one_thread(queue: Queue) -> bool:
    """Filled and read by the same code, or only ever polled by the callers that fill it."""
    actors = {op.actor for op in queue.ops}
    if len(actors) == 1 and queue.has_both_ends:
        return True
    is_polled = all(patience(get) == "never" or checks.checks_of(queue, get) for get in queue.gets)
    return queue.has_both_ends and is_polled and all(actor.kind in ("caller", "main") for actor in actors)


def is_pool(queue: Queue) -> bool:
    """Stocked once by its maker, and from then on only borrowed from."""
    maker = queue.made.actor if queue.made else None
    stocking = [put.own_loops[-1] for put in queue.puts if put.actor is maker and put.own_loops]
    is_fixed = all(objects(resolve(loop.iterable), "range", *CONTAINERS) for loop in stocking)
    if not stocking or not is_fixed or not queue.gets:
        return False
    return not any(get.actor.is_spawned and looping.is_repeated(queue, get) for get in queue.gets)


def growing_puts(queue: Queue) -> list[Op]:
    """The puts that add work: not a sentinel, a signal, or something borrowed being given back."""
    return [put for put in stopping.data_puts(queue) if not _is_signal(put) and not is_given_back(queue, put)]


def _is_signal(put: Op) -> bool:
    return not put.own_loops and all(map(items.is_fixed, items.sent(put)))


def is_given_back(queue: Queue, put: Op) -> bool:
    sent = (*put.item, *items.sent(put), *(atom for copy in put.item for atom in original_of(copy)))
    return any(get.actor is put.actor and get.result in sent for get in queue.gets)


def is_throttled(model: Model, event: Op, shared: Atom) -> bool:
    """Whether a semaphore, or a test of the size, comes first."""
    key = (is_throttled, event.actor, shared)
    if key not in model.answers:
        model.answers[key] = next((op.seq for op in event.actor.ops if _holds_back(op, shared)), math.inf)
    return bool(model.answers[key] < event.seq)


def _holds_back(op: Op, shared: Atom) -> bool:
    if op.method == "acquire":
        return bool(objects(op.targets, "semaphore"))
    return op.method in PROBES and shared in op.targets and op.result.tests > 0


def is_called_at_will(event: Op, shared: Obj) -> bool:
    """Whether unread code can bring this about as often as it likes, for one `shared` object."""
    for actor in event.actor.ancestry():
        if actor is shared.made.actor:
            return False
        if actor.is_outside and not workers.is_called_once(actor):
            # A worker that is kept in an attribute, or has a class of its own, is believed to start once.
            handle = event.actor.handle
            return not (handle and (handle.cls or (handle.home and event.actor is not actor)))
    return False


@fact
def fits(queue: Queue) -> bool:
    """Whether all that is ever put fits within the limit."""
    return has_room_for(queue, [put for put in queue.puts if not is_given_back(queue, put)])


def has_room_for(queue: Queue, puts: list[Op]) -> bool:
    if not queue.bound or not isinstance(queue.atom, Obj):
        return False
    if any(is_called_at_will(put, queue.atom) and not loops_since_received(put) for put in puts):
        return False
    counts = (_items_handled(queue, put) or queue.times([put]) for put in puts)
    return total(counts).exceeds(queue.bound) is False


def _items_handled(queue: Queue, put: Op) -> Count | None:
    """A worker that puts one result for each job puts as many as there are jobs."""
    gets = _gets_in_each_round(queue.model, put.actor, put.own_loops) if put.own_loops else []
    jobs = gets[0].queues[0] if len(gets) == 1 and len(gets[0].queues) == 1 else None
    if not jobs or jobs is queue or gets[0].seq > put.seq or gets[0].failures or any(jobs.gaps_hiding("put")):
        return None
    sent = stopping.data_puts(jobs)
    is_alike = jobs.made and queue.made and jobs.made.place.frame is queue.made.place.frame
    if not is_alike or not isinstance(jobs.atom, Obj) or any(is_called_at_will(op, jobs.atom) for op in sent):
        return None
    return jobs.times(sent)


@model_fact
def _gets_in_each_round(model: Model, worker: Actor, loops: tuple[Loop, ...]) -> list[Op]:
    return [op for op in worker.ops if op.method == "get" and op.own_loops == loops]


def can_fill(queue: Queue) -> bool:
    return bool(queue.bound) and not fits(queue)


def is_fed_for_ever(queue: Queue) -> bool:
    return any(
        loop.is_endless and repeats_in(put, loop) and not _takes_in(loop)
        for put in queue.puts
        for loop in put.loops
    )


def _takes_in(loop: Loop) -> bool:
    return any(isinstance(event, Op) and event.method == "get" for event in events_in(loop))


def home_of(queue: Obj) -> list[str]:
    """The attribute or global that it is kept in. One that is made again and again is one queue."""
    owner = queue.home.parent if queue.home else None
    scope = owner.cls if isinstance(owner, Obj) else owner
    return [queue.made.module.path, scope.name, queue.home.name] if scope and queue.home else []
