"""A reader walks away, and leaves its background producer in a `put` that nobody will end."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import checks, growth, items, stopping, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, End, Event, Op, Risk, Yield
from qlint.model.graph import events_in
from qlint.model.model import Model
from qlint.model.order import is_started_by
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks
from qlint.model.values import External, Obj, Suspended, objects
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
        if queue and queue not in found and (leak := _leak(queue, put)):
            found[queue] = leak
    return iter(found.values())


def _leak(queue: Queue, put: Op) -> Leak | None:
    is_open = _serves_one_reader(queue, put)
    return (is_open and (_dropped(queue, put) or _cut_short(queue, put))) or _left_unread(queue, put)


def _serves_one_reader(queue: Queue, put: Op) -> bool:
    """Whether the reader starts a producer for itself, which has more to put than there is room for."""
    if (
        len(queue.consumers) != 1
        or not put.actor.is_spawned
        or not is_started_by(put.actor, queue.consumers[0])
    ):
        return False
    is_released = queue.closings or queue.model.changes_to(queue.atom.member("queue"))
    # A task group, or unread code that was given the task, cancels it as the reader leaves.
    is_minded = put.actor.kind == "task" and (
        workers.is_in_a_group(put.actor) or workers.is_out_of_hand(put.actor)
    )
    is_fanned_out = queue.made is not None and any(loop not in queue.made.loops for loop in put.loops)
    return bool(put.own_loops or is_fanned_out) and not (
        is_released or is_minded or growth.fits(queue) or checks.checks_of(queue, put)
    )


def _dropped(queue: Queue, put: Op) -> Leak | None:
    """The generator is closed, and nothing that it then does frees the producer."""
    producer, sees_to_producer = put.actor, _seeing_to(queue, put.actor)
    in_loop = (event for get in queue.gets if get.own_loops for event in events_in(get.own_loops[-1]))
    for pause in (event for event in in_loop if any(leaving.closing(event))):
        steps = follow(pause, sees_to_producer, raising=library.CLOSED)
        waits = [step.event for step in steps if _waits_in_vain(step.event, producer)]
        if all(isinstance(step.event, End) or step.event in waits for step in steps):
            doubts = doubt(Doubt.COUNT) | doubt(Doubt.HARM, unless=_is_felt(queue, producer, pause))
            return Leak(put, queue, pause, doubts)
    return None


def _left_unread(queue: Queue, put: Op) -> Leak | None:
    """Callers read through an iterator that has no way to be closed, and Python waits for its producer."""
    producer = put.actor
    is_an_iterator = all(
        op.actor.kind == "caller" and getattr(op.actor.entry.node, "name", "") == "__next__"
        for op in queue.gets
    )
    if (
        not queue.gets
        or not is_an_iterator
        or producer.kind != "thread"
        or not workers.holds_up_exit(producer)
    ):
        return None
    is_released = queue.closings or queue.probes or queue.model.changes_to(queue.atom.member("queue"))
    if is_released or not put.own_loops or growth.fits(queue):
        return None
    return Leak(put, queue, queue.gets[0], doubt(Doubt.COUNT))


def _waits_in_vain(event: Event, producer: Actor) -> bool:
    """The reader then hangs too, as when it leaves the `with` block of the producer's executor."""
    return isinstance(event, Op) and event in producer.waits and not producer.cancels


def _cut_short(queue: Queue, put: Op) -> Leak | None:
    """An ordinary item, and not only the sentinel, leads the reader out of its loop."""
    producer, sees_to_producer = put.actor, _seeing_to(queue, put.actor)
    for get in stopping.shutdown(queue).gets if not producer.cancels else ():
        if any(frame.on_yield for frame in get.place.frame.stack()) or not _is_for_one_call(queue, get):
            continue
        steps = follow(get, lambda e: e is producer.start or sees_to_producer(e), items.supposing(queue, get))
        if any(not step.thrown and not step.failure and not sees_to_producer(step.event) for step in steps):
            is_felt = producer.loops or producer.origin.is_outside or workers.holds_up_exit(producer)
            return Leak(put, queue, get, doubt(Doubt.COUNT) | doubt(Doubt.HARM, unless=is_felt))
    return None


def _is_for_one_call(queue: Queue, get: Op) -> bool:
    """Whether nobody can come back to the queue later."""
    is_local = isinstance(queue.atom, Obj) and not (queue.atom.home or queue.atom.is_listed or queue.gaps)
    return is_local and queue.made is not None and queue.made.place.frame in get.place.frame.stack()


def _seeing_to(queue: Queue, producer: Actor) -> Callable[[Event], bool]:
    """Tells the events that free the producer, or that wait for it, which is another rule's matter."""
    stops = {op for actor in producer.ancestry() for op in (*actor.cancels, *actor.waits)}

    def sees_to(event: Event) -> bool:
        is_unresolved = isinstance(event, Op) and event.method == "cancel" and not objects(event.targets)
        return event in stops or is_unresolved or queue.does(event, "get", "empty")

    return sees_to


def _is_felt(queue: Queue, producer: Actor, pause: Event) -> bool:
    """Whether the reader is likely to stop early, and the program to live on or to wait for the producer."""
    reader = pause.actor
    if any(actor.kind == "caller" for actor in reader.ancestry()):
        return True
    if isinstance(pause, Yield):
        return _is_read_in_part(queue.model, reader)
    return workers.holds_up_exit(producer) or bool(producer.loops) or any(map(blocks, producer.waits))


def _is_read_in_part(model: Model, reader: Actor) -> bool:
    return any(
        isinstance(generator, Suspended) and generator.made is reader.start
        for call in model.events(Risk)
        if any(isinstance(callee, External) and callee.name in _TAKE_A_FEW for callee in call.callee)
        for generator in call.arguments.get(0)
    )
