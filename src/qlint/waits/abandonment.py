"""One side of a queue walks away, and leaves the other in a call that goes on without it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import checks, growth, items, looping, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, End, Event, Op, Risk, Yield
from qlint.model.model import Model
from qlint.model.order import is_started_by
from qlint.model.paths import dominators, follow
from qlint.model.queues import Queue, blocks, patience
from qlint.model.resolve import resolve
from qlint.model.values import RACED, External, Obj, Suspended, Unknown, Values, objects
from qlint.waits import leaving, table
from qlint.waits.table import Kind

_TAKE_A_FEW = ("next", "itertools.islice", "itertools.takewhile")


class Leak(NamedTuple):
    put: Op
    queue: Queue
    left_at: Event
    doubts: Doubts


def leaked_producers(model: Model) -> Iterator[Leak]:
    for wait in table.of_kind(model, Kind.ROOM):
        put, queue = wait.op, wait.queue
        if not queue or len(queue.consumers) != 1 or queue.calls("shutdown") or growth.fits(queue):
            continue
        (reader,) = queue.consumers
        is_own_producer = put.actor.is_spawned and is_started_by(put.actor, reader)
        if not is_own_producer or not put.own_loops or checks.checks_of(queue, put):
            continue
        if found := _dropped(model, queue, put, reader) or _broken_off(queue, put):
            yield found


def _looks_after(queue: Queue, producer: Actor, event: Event) -> bool:
    is_stop = event in producer.cancels or event in producer.waits or queue.does(event, "get", "empty")
    return is_stop or (isinstance(event, Op) and event.method == "cancel" and not objects(event.targets))


def _dropped(model: Model, queue: Queue, put: Op, reader: Actor) -> Leak | None:
    """A generator that unread code reads can be closed at any `yield`."""
    if put.actor.kind == "task" and workers.is_watched(put.actor):
        return None
    yields = (event for event in reader.events if isinstance(event, Yield))
    for pause in (
        pause for pause in yields if any(set(get.own_loops) & set(pause.own_loops) for get in queue.gets)
    ):
        steps = follow(pause, lambda event: _looks_after(queue, put.actor, event), raising=leaving.CLOSED)
        if all(isinstance(step.event, End) for step in steps) and not _is_cleared(queue):
            is_likely = reader.origin.kind == "caller" or reader.start and reader.start.actor.is_outside
            return Leak(
                put,
                queue,
                pause,
                doubt(Doubt.CALLER) | doubt(Doubt.HARM, unless=is_likely or _is_read_in_part(model, reader)),
            )
    return None


def _is_cleared(queue: Queue) -> bool:
    return bool(queue.model.changes_to(queue.atom.member("queue")))


def _is_read_in_part(model: Model, reader: Actor) -> bool:
    return any(
        isinstance(generator, Suspended) and generator.made is reader.start
        for call in model.events(Risk)
        if any(isinstance(callee, External) and callee.name in _TAKE_A_FEW for callee in call.callee)
        for generator in call.arguments.get(0)
    )


def _broken_off(queue: Queue, put: Op) -> Leak | None:
    """The loop that reads a generator is left, and the generator has no `finally` that stops its producer."""
    producer = put.actor
    for get in queue.gets:
        generator = next((frame for frame in get.place.frame.stack() if frame.on_yield), None)
        if not generator or not looping.is_repeated(queue, get) or producer.cancels:
            continue
        own = (op for op in get.actor.ops if generator in op.place.frame.stack())
        if any(op.place.is_cleanup or op.place.caught for op in own):
            continue
        loop = get.own_loops[-1]
        steps = follow(get, lambda event: event is get or event.seq > loop.end, items.supposing(queue, get))
        for step in steps:
            left = next(
                (
                    e
                    for e in step.event.previous
                    if generator not in e.place.frame.stack() and e.seq <= loop.end and e.seq > get.seq
                ),
                None,
            )
            if left and step.event is not get and not step.thrown:
                is_felt = workers.holds_up_exit(producer) or producer.loops or producer.origin.is_outside
                return Leak(put, queue, left, doubt(Doubt.COUNT) | doubt(Doubt.HARM, unless=is_felt))
    return None


class Orphan(NamedTuple):
    """A `get` that goes on after its waiter has left."""

    get: Op
    wait: Event
    reason: str
    doubts: Doubts


def orphaned_gets(queue: Queue) -> Iterator[Orphan]:
    for get in queue.gets:
        found = _left_pending(queue, get) if get.is_detached else _left_in_a_thread(queue, get)
        if found and not queue.calls("shutdown"):
            yield found


def _left_in_a_thread(queue: Queue, get: Op) -> Orphan | None:
    """Neither a timeout nor a cancellation reaches a thread."""
    if queue.type.family == "asyncio" or get.own_loops and not get.place.is_offloaded:
        return None
    if get.place.is_offloaded:
        waits = [(get, get.actor)] if not get.own_loops or get.own_loops[-1].head.place.event_loop else []
    else:
        is_whole_job = get.actor.kind == "thread" and get.actor.ops == [get]
        waits = [(wait, wait.actor) for wait in get.actor.waits if is_whole_job and wait.is_awaited]
    if not blocks(get):
        return None
    for wait, waiter in waits:
        is_timed = wait.place.has_deadline or (wait is not get and patience(wait) == "timed")
        if is_timed and not _is_kept(get.actor):
            return Orphan(get, wait, "the timeout ends the wait, but not the thread", doubt(Doubt.TIMING))
        cancels = [
            c
            for c in waiter.cancels
            if not queue.calls_by(c.actor, "put")
            or all(p.seq < c.seq for p in queue.calls_by(c.actor, "put"))
        ]
        if cancels and not _is_woken(queue, cancels[0]):
            return Orphan(
                get,
                cancels[0],
                "cancelling ends the task, but not the thread",
                doubt(Doubt.TIMING) | doubt(Doubt.RECORD),
            )
    return None


def _is_woken(queue: Queue, cancel: Op) -> bool:
    return any(all(map(items.is_fixed, items.sent(put))) for put in queue.puts)


def _is_kept(job: Actor) -> bool:
    """Whether its future is shielded and waited for again."""
    return job.kind == "thread" and bool(
        job.handle and (job.handle.home or any(len(wait.loops) > len(job.loops) for wait in job.waits))
    )


def _left_pending(queue: Queue, get: Op) -> Orphan | None:
    """`asyncio.wait` cancels nothing, neither when it returns nor when it is itself cancelled."""
    races = (op for op in get.actor.ops if op.method == "result" and op.seq > get.seq)
    race = next(
        (op for op in races if any(get.result in _raced(group) for group in objects(op.targets, "group"))),
        None,
    )
    if not race:
        return None
    cancels = [op for op in queue.model.ops if op.method == "cancel" and _may_be_of(op, get, race)]
    if any(op.actor is not get.actor for op in cancels):
        return None
    # A cancel under a test, or in a loop over what is pending, is taken to cover the case that it is for.
    if not cancels and _is_made_anew(get, race):
        doubts = doubt(Doubt.TIMING) | doubt(Doubt.HARM, unless=_outlives_waiter(queue, get))
        return Orphan(get, race, "`asyncio.wait()` returns and leaves it pending", doubts)
    steps = follow(race, lambda event: event in cancels, raising=library.CANCELLED)
    waiter = get.actor
    may_be_cancelled = race.place.has_deadline or waiter.is_outside or workers.is_cancelled(waiter)
    if may_be_cancelled and all(isinstance(step.event, End) for step in steps):
        is_taken_again = _outlives_waiter(queue, get)
        doubts = doubt(Doubt.TIMING) | doubt(Doubt.HARM, unless=is_taken_again)
        return Orphan(get, race, "cancelling `asyncio.wait()` leaves it pending", doubts)
    return None


def _outlives_waiter(queue: Queue, get: Op) -> bool:
    """Whether anyone wants the item that is swallowed."""
    made_in = queue.made.loops if queue.made else ()
    is_repeated = any(loop not in made_in for loop in get.loops)
    is_at_will = get.actor.is_outside and not (queue.made and queue.made.actor is get.actor)
    return is_repeated or is_at_will or len(queue.gets) > 1


def _raced(group: Obj) -> Values:
    return resolve(group.stored(RACED), items=False)


def _may_be_of(cancel: Op, get: Op, race: Op) -> bool:
    atoms = resolve(cancel.receiver, items=False)
    return get.result in atoms or any(
        isinstance(atom, Unknown) and atom.root is race.result for atom in atoms
    )


def _is_made_anew(get: Op, race: Op) -> bool:
    """As opposed to being kept for the next round, and replaced only once it is done."""
    return get.own_loops == race.own_loops and get in list(dominators(race))
