"""How consumers are told to stop: by a sentinel, a flag, a timeout or cancellation."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from qlint.model.conditions import IS_SET, VALUE, Known
from qlint.model.counts import Count, times, total
from qlint.model.events import Actor, Assume, Bind, Danger, Event, Op
from qlint.model.facts import checks, items
from qlint.model.facts.items import Item
from qlint.model.library import SIGNALS
from qlint.model.order import is_cancelled, is_started_by
from qlint.model.paths import Failure, Step, follow, reaches
from qlint.model.queues import Queue, fact, patience
from qlint.model.resolve import ingredients, is_field, resolve, taken_by
from qlint.model.values import Atom, Const, Derived, Obj, Unknown, objects


class Shutdown(NamedTuple):
    """The sentinels on a queue, and the gets that stop on them."""

    puts: list[Op]
    gets: list[Op]

    @property
    def workers(self) -> list[Actor]:
        return list(dict.fromkeys(get.actor for get in self.gets))


def is_next_round(queue: Queue, get: Op, event: Event) -> bool:
    """A last sweep with `get_nowait()` is not another round."""
    return event is get or (isinstance(event, Op) and queue.does(event, "get") and patience(event) != "never")


def after(queue: Queue, get: Op, item: Item = items.DATA, known: Known | None = None) -> list[Step]:
    """Where the consumer gets to once it has taken `item`: its next round, or its end."""
    supposed = items.supposing(queue, get, item) | (known or {})
    horizon = queue.horizon(get.actor) if get.own_loops else math.inf
    return follow(get, lambda event: is_next_round(queue, get, event), supposed, horizon=horizon)


def goes_round(steps: list[Step]) -> bool:
    return any(isinstance(step.event, Op) for step in steps)


@fact
def is_repeated(queue: Queue, get: Op) -> bool:
    steps = (step for item in items.possible(queue, get) for step in after(queue, get, item))
    return any(isinstance(step.event, Op) and step.event.own_loops for step in steps)


@fact
def stops_on(queue: Queue, get: Op, item: Item) -> bool:
    if is_repeated(queue, get):
        return bool(steps := after(queue, get, item)) and not goes_round(steps)
    # An iterator's loop is its caller's, and ends when the iterator raises StopIteration.
    steps = after(queue, get, item) if get.actor.kind == "caller" and item.puts else []
    return bool(steps) and all(step.thrown and step.thrown[0].startswith("Stop") for step in steps)


@fact
def shutdown(queue: Queue) -> Shutdown:
    pairs = [
        (item, get)
        for get in queue.gets
        for item in items.possible(queue, get)
        if item.puts and stops_on(queue, get, item)
    ]
    puts = dict.fromkeys(put for item, _ in pairs for put in item.puts)
    return Shutdown(list(puts), list(dict.fromkeys(get for _, get in pairs)))


@fact
def data_puts(queue: Queue) -> list[Op]:
    return [
        put for put in queue.puts if put not in shutdown(queue).puts and not _passes_sentinel_on(queue, put)
    ]


def _passes_sentinel_on(queue: Queue, put: Op) -> bool:
    """Whether a consumer comes to this put only when it has taken a sentinel."""
    gets = [get for get in shutdown(queue).gets if get.actor is put.actor and get.seq < put.seq]
    return (
        bool(gets)
        and not any(
            step.event is put
            for get in gets
            for step in follow(get, lambda e: e is put or queue.does(e, "get"), items.supposing(queue, get))
        )
        and items.comes_from(put.item, gets[0])
    )


def is_relayed(queue: Queue) -> bool:
    """Whether a worker that takes a sentinel puts one back for the next."""
    stop = shutdown(queue)
    for get in stop.gets:
        for item in items.distinct(queue):
            if stops_on(queue, get, item):
                steps = follow(get, lambda e: queue.does(e, "put"), items.supposing(queue, get, item))
                if any(isinstance(step.event, Op) for step in steps):
                    return True
    return False


def sentinels_sent(queue: Queue) -> tuple[Count, list[Op]]:
    """The most that any one way of shutting down sends, and its puts."""
    by_origin: dict[Actor, list[Op]] = {}
    for put in shutdown(queue).puts:
        by_origin.setdefault(put.actor.origin, []).append(put)
    ways = [(total(times(put, queue.atom) for put in puts), puts) for puts in by_origin.values()]
    best = ways[0]
    for way in ways[1:]:
        best = way if way[0].exceeds(best[0]) is not False else best
    return best


def leaves_when_idle(queue: Queue, get: Op) -> bool:
    """Whether a consumer can end without being sent anything, because its `get` gives up."""
    return patience(get) == "maybe" or any(
        not isinstance(step.event, Op)
        for exception in get.failures
        for step in follow(get, lambda event: is_next_round(queue, get, event), raising=exception)
    )


@fact
def has_other_exit(queue: Queue, get: Op) -> bool:
    return bool(queue.calls("shutdown")) or is_cancelled(get.actor) or leaves_when_idle(queue, get)


@fact
def stop_flags(queue: Queue, get: Op) -> list[Event]:
    """Where other actors set a flag that keeps this consumer from going round again."""
    if not is_repeated(queue, get):
        return []
    watched = watched_by(get.actor)
    found = []
    for event, subject, known in _flag_changes(queue):
        if subject in watched and event.actor is not get.actor:
            steps = after(queue, get, items.DATA, known)
            if steps and not goes_round(steps):
                found.append(event)
    return found


def watched_by(actor: Actor) -> set[Atom]:
    """The fields and events that an actor's branches depend on."""
    return {subject for event in actor.events if isinstance(event, Assume) for subject in subjects(event)}


def subjects(assume: Assume) -> Iterator[Atom]:
    for atom in ingredients(assume.test):
        if isinstance(atom, Unknown):
            yield atom
            if isinstance(atom.origin, Op):
                yield from atom.origin.targets


def signalled(event: Event) -> list[Atom]:
    """The flags that this event sets."""
    if isinstance(event, Op) and event.method in ("set", "clear"):
        return [target for target in event.targets if not isinstance(target, Obj) or target.kind == "event"]
    if not isinstance(event, Bind) or not event.slot.tests or not is_field(event.slot):
        return []
    function = event.place.frame.function
    is_first = event.slot.parent is not None and event.slot.parent.stored(event.slot.key)[:1] == event.values
    is_setup = function.node.name == "__init__" if function else is_first
    values = resolve(event.values, items=False, imports=False)
    is_constant = len(values) == 1 and (isinstance(values[0], Const) or bool(objects(values, "member")))
    return [event.slot] if is_constant and not is_setup else []


@fact
def _flag_changes(queue: Queue) -> list[tuple[Event, Atom, Known]]:
    found: list[tuple[Event, Atom, Known]] = []
    for event in queue.world.flag_changes:
        for subject in signalled(event):
            if isinstance(event, Bind):
                found.append((event, subject, {(subject, VALUE): resolve(event.values, items=False)}))
            elif isinstance(event, Op):
                found.append((event, subject, {(subject, IS_SET): event.method == "set"}))
    return found


def are_alternatives(puts: list[Op]) -> bool:
    """Whether some of these lie on different branches, so that their numbers do not add up."""
    pairs = zip(puts, puts[1:], strict=False)
    return any(
        a.actor is not b.actor or a.place.caught or b.place.caught or not reaches(a, b) for a, b in pairs
    )


def is_shut_out(put: Op, sentinel: Op) -> bool:
    """Whether the producer tests a flag that is set before the sentinel is sent."""
    watched = watched_by(put.actor)
    flags = (e for e in sentinel.actor.events if e.seq < sentinel.seq and isinstance(e, Bind | Op))
    return any(flag in watched for event in flags for flag in signalled(event))


def is_counter(slot: Unknown) -> bool:
    return any(isinstance(a, Derived) and a.operator == "updated" for a in resolve((slot,), items=False))


def may_have_waited(producer: Actor, event: Event) -> bool:
    """Whether a wait that is not understood lies between starting `producer` and `event`."""
    since = next((a.start.seq for a in producer.ancestry() if a.start and a.start.actor is event.actor), 0)
    for op in event.actor.ops:
        if since < op.seq < event.seq and op.method in (
            "wait",
            "wait_for",
            "result",
            "get",
            "join",
            "is_alive",
            "done",
        ):
            is_elsewhere = all(isinstance(t, Obj) and t.actor for t in op.targets) and op.method == "join"
            is_elsewhere = is_elsewhere or (
                op.method == "get" and not op.own_loops and op.queues == getattr(event, "queues", None)
            )
            if not is_elsewhere and not (op.method == "join" and op.queues and not _feeds(op, producer)):
                return True
    return False


def _feeds(join: Op, producer: Actor) -> bool:
    return any(producer in queue.consumers for queue in join.queues)


def wakes(queue: Queue, flag: Event) -> bool:
    """Whether whoever sets the flag also puts something, which gets the consumer out of `get()`."""
    for put in queue.puts:
        is_near = put.actor is flag.actor and (put.seq > flag.seq or _is_same_call(put, flag))
        keeps_coming = put.actor.is_spawned and any(loop.is_endless for loop in put.own_loops)
        if is_near or keeps_coming or is_started_by(put.actor, flag.actor) and put.actor.start.seq > flag.seq:  # type: ignore[union-attr]
            return True
    return False


def _is_same_call(put: Op, flag: Event) -> bool:
    return (
        len(items.sent(put)) == 1
        and items.sent(put)[0] == Const(None)
        and flag.place.frame in put.place.frame.stack()
    )


def can_end(queue: Queue, get: Op, *supposed: Item) -> bool:
    """Whether any item leads the consumer out of its loop, other than by an error."""
    candidates = supposed or (*items.possible(queue, get), *items.expected(queue, get))
    return any(
        not isinstance(step.event, Op) and not step.is_death
        for item in candidates
        for step in after(queue, get, item)
    )


def is_expected_to_end(worker: Actor) -> bool:
    """Whether the program gets to waiting for the worker, in a join or at its own exit."""
    starter = worker.origin
    return (
        bool(worker.waits)
        or (starter.kind == "main" and bool(starter.exit.previous))
        or any(op.method == "join" and op.queues for op in starter.ops)
    )


def is_ever_sent(queue: Queue, item: Item) -> bool | None:
    """A private marker cannot come from outside, but None can be whatever an unknown call returns."""
    marker = item.values[0]
    if not isinstance(marker, Const | Obj):
        return True
    answer: bool | None = False
    for put in queue.puts:
        for atom in queue.world.dangers.returned(put.item):
            is_vague = isinstance(atom, Unknown) or type(atom) is Atom
            if atom == marker:
                return True
            if not is_vague or (isinstance(marker, Obj) and not marker.home):
                continue
            if taken_by(atom) or (put.actor.origin.is_outside and not put.own_loops):
                return True
            answer = None
    return answer


def replies(queue: Queue) -> list[tuple[Op, Op]]:
    """Puts that answer whoever started the producer, who waits for a known number of them."""
    return [
        (put, get)
        for get in queue.gets
        if all(
            loop.is_for or loop.is_counted or loop in (queue.made.loops if queue.made else ())
            for loop in get.own_loops
        )
        if not any(objects(test.against, "object") for test in items.tests(queue, get))
        for put in queue.puts
        if put.actor.is_spawned and is_started_by(put.actor, get.actor) and not checks.checks_of(queue, get)
    ]


@fact
def silent_failures(queue: Queue, producer: Actor) -> list[Failure]:
    """The errors that end a producer before it has sent its sentinel, or its reply."""
    last_words = shutdown(queue).puts or queue.puts

    def is_told(event: Event) -> bool:
        # Whatever a handler sends is taken to tell the consumer of the error.
        return event in last_words or (queue.does(event, "put") and bool(event.place.caught))

    throws = queue.world.dangers.at_least(Danger.CALL, unguarded=True)
    steps = follow(producer.entry, is_told, throws=throws, horizon=queue.horizon(producer))
    failures = [step.failure for step in steps if step.failure and not isinstance(step.event, Op)]
    return [
        failure
        for failure in failures
        if failure.exception[0] not in SIGNALS
        and (not failure.event.place.caught or failure.danger is Danger.RAISE)
    ]
