"""A reader walks away, and leaves its background producer in a `put` that nobody will end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import checks, growth, items, looping, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, End, Event, Op, Risk, Yield
from qlint.model.model import Model
from qlint.model.order import is_started_by, share_a_loop
from qlint.model.paths import follow
from qlint.model.queues import Queue
from qlint.model.values import External, Suspended, objects
from qlint.waits import leaving, table
from qlint.waits.table import Kind

_TAKE_A_FEW = ("next", "itertools.islice", "itertools.takewhile")


class Leak(NamedTuple):
    put: Op
    queue: Queue
    left_at: Event
    doubts: Doubts


def leaked_producers(model: Model) -> Iterator[Leak]:
    """One for each queue."""
    found: dict[Queue, Leak] = {}
    for put, _, _, _, queue in table.of_kind(model, Kind.ROOM):
        is_open = queue and queue not in found and _serves_one_reader(queue, put)
        if queue and is_open and (leak := _dropped(queue, put) or _broken_off(queue, put)):
            found[queue] = leak
    return iter(found.values())


def _serves_one_reader(queue: Queue, put: Op) -> bool:
    """Whether the reader starts a producer for itself, which has more to put than there is room for."""
    if (
        len(queue.consumers) != 1
        or not put.actor.is_spawned
        or not is_started_by(put.actor, queue.consumers[0])
    ):
        return False
    is_released = queue.calls("shutdown") or queue.model.changes_to(queue.atom.member("queue"))
    return bool(put.own_loops) and not (is_released or growth.fits(queue) or checks.checks_of(queue, put))


def _dropped(queue: Queue, put: Op) -> Leak | None:
    """A generator that unread code reads can be closed at any `yield`."""
    producer, (reader,) = put.actor, queue.consumers

    def sees_to_producer(event: Event) -> bool:
        is_unresolved = isinstance(event, Op) and event.method == "cancel" and not objects(event.targets)
        is_stop = any(event in (*actor.cancels, *actor.waits) for actor in producer.ancestry())
        return is_stop or is_unresolved or queue.does(event, "get", "empty")

    for pause in reader.events:
        if isinstance(pause, Yield) and any(
            share_a_loop(get.own_loops, pause.own_loops) for get in queue.gets
        ):
            steps = follow(pause, sees_to_producer, raising=leaving.CLOSED)
            if all(isinstance(step.event, End) for step in steps):
                is_likely = _is_for_others(reader) or _is_read_in_part(queue.model, reader)
                return Leak(put, queue, pause, doubt(Doubt.CALLER) | doubt(Doubt.HARM, unless=is_likely))
    return None


def _is_for_others(reader: Actor) -> bool:
    return any(actor.kind == "caller" for actor in reader.ancestry())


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
    for get in queue.gets if not producer.cancels else ():
        if looping.is_repeated(queue, get) and (left_at := _way_out_of_body(queue, get)):
            is_felt = workers.holds_up_exit(producer) or producer.loops or producer.origin.is_outside
            return Leak(put, queue, left_at, doubt(Doubt.COUNT) | doubt(Doubt.HARM, unless=is_felt))
    return None


def _way_out_of_body(queue: Queue, get: Op) -> Event | None:
    """The last event before a `break` or `return` in the loop that reads the generator."""
    generator = next((frame for frame in get.place.frame.stack() if frame.on_yield), None)
    own = (op for op in get.actor.ops if generator in op.place.frame.stack())
    if not generator or not get.own_loops or any(op.place.is_cleanup or op.place.caught for op in own):
        return None
    end = get.own_loops[-1].end
    steps = follow(get, lambda event: event is get or event.seq > end, items.supposing(queue, get))
    last_events = (
        last for step in steps if step.event is not get and not step.thrown for last in step.event.previous
    )
    return next(
        (e for e in last_events if get.seq < e.seq <= end and generator not in e.place.frame.stack()), None
    )
