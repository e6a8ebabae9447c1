"""A producer's last word, a sentinel or a reply, and the errors that keep it from being sent."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from qlint import library
from qlint.facts import checks, items, looping, stopping, workers
from qlint.model import credibility
from qlint.model.dangers import manages_a_block
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Danger, Event, Op, Risk, Yield
from qlint.model.graph import guards
from qlint.model.handlers import catches, is_guarded
from qlint.model.order import is_started_by, precedes, share_a_loop
from qlint.model.paths import Failure, Throws, follow, reaches
from qlint.model.queues import Queue, blocks, blocks_by_default, fact
from qlint.model.values import objects
from qlint.waits import leaving


class LastWord(NamedTuple):
    put: Op
    get: Op  # which waits for it


def last_words(queue: Queue) -> list[LastWord]:
    """Those that a consumer cannot do without. A queue with no sentinel may carry replies."""
    stop = end_markers(queue)
    words = [LastWord(put, get) for put in stop.puts for get in stop.gets] or _replies(queue)
    return [
        LastWord(put, get)
        for put, get in words
        if sending(put).actor not in queue.consumers and not sending(put).place.caught
        if _may_wait_for_ever(queue, get)
    ]


def sending(put: Op) -> Event:
    """Where the producer acts: a thread that has the loop make its put does so where it asks."""
    relay = put.actor
    is_relayed = relay.kind == "task" and workers.is_called_once(relay) and relay.ops == [put]
    return relay.start if is_relayed and relay.start else put


@fact
def end_markers(queue: Queue) -> stopping.Shutdown:
    """The sentinels, or else the markers that a consumer counts, one from each producer."""
    stop = stopping.shutdown(queue)
    if stop.puts:
        return stop
    counted = [
        (put, get)
        for get in queue.gets
        if get.own_loops and _may_wait_for_ever(queue, get)
        for item in items.possible(queue, get)
        if item.puts and all(map(items.is_fixed, item.values))
        if looping.can_end(queue, get, item)
        if not looping.can_end(queue, get, items.DATA) or _is_counted_down(queue, get, item)
        for put in item.puts
    ]
    return stopping.Shutdown(
        list(dict.fromkeys(put for put, _ in counted)), list(dict.fromkeys(get for _, get in counted))
    )


def _is_counted_down(queue: Queue, get: Op, marker: items.Item) -> bool:
    """As in `while running:`, where the loop's test alone does not tell which items end it."""
    loop = get.own_loops[-1]
    looked_for = (made for test in items.tests(queue, get) for made in objects(test.against, "object"))
    return loop.is_counted and any(made in marker.values for made in looked_for)


def _may_wait_for_ever(queue: Queue, get: Op) -> bool:
    """A timeout is no way out if the consumer only tries again, or if the code provides for None."""
    if queue.closings or workers.is_cancelled(get.actor):
        return False
    return blocks_by_default(get) or not looping.leaves_when_idle(queue, get)


def _replies(queue: Queue) -> list[LastWord]:
    """Puts that answer whoever started the producer."""
    return [
        LastWord(put, get)
        for get in queue.gets
        if _expects_known_number(queue, get)
        for put in queue.puts
        if put.actor.is_spawned and is_started_by(put.actor, get.actor) and not checks.checks_of(queue, get)
    ]


def _expects_known_number(queue: Queue, get: Op) -> bool:
    made_in = queue.made.loops if queue.made else ()
    is_counted = all(looping.is_bounded(loop) or loop in made_in for loop in get.own_loops)
    return is_counted and not any(objects(test.against, "object") for test in items.tests(queue, get))


def _is_from_background(put: Event, get: Op) -> bool:
    """The death of a producer that started its consumer is at least seen."""
    return put.actor.is_spawned and not is_started_by(get.actor, put.actor)


def _holds_up_producer(put: Event, get: Op) -> bool:
    """Whether the producer's own exit waits for the consumer."""
    return workers.holds_up_exit(get.actor) and is_started_by(get.actor, put.actor)


def _failure_surfaces(queue: Queue, put: Event, get: Op) -> bool:
    """Whether the producer's death reaches someone by another route, or leaves nobody waiting."""
    producer = put.actor
    is_collected = any(
        wait.method != "join" and (wait.actor is not get.actor or wait.seq < get.seq)
        for wait in producer.waits
    )
    # A caller that is stuck in the `get` cannot go on to call the method that sends another sentinel.
    is_backed_up = any(
        other.actor.origin is not producer.origin and not other.actor.kind == get.actor.kind == "caller"
        for other in end_markers(queue).puts
    )
    is_noticed = workers.is_watched(producer) or is_collected or is_backed_up
    is_too_late = not get.own_loops and producer.start is not None and precedes(get, producer.start)
    is_unmissed = workers.is_left_behind(get.actor) and not workers.answers_its_starter(get.actor)
    return is_noticed or is_too_late or precedes(put, get) or is_unmissed


def failure_of_producer(queue: Queue, put: Event, get: Op) -> Failure | None:
    """The likeliest error that skips `put` and leaves someone waiting."""
    if (
        _failure_surfaces(queue, put, get)
        if _is_from_background(put, get)
        else not _holds_up_producer(put, get)
    ):
        return None
    failures = (
        failure
        for failure in _silent_failures(queue, put.actor)
        if failure.event.seq < put.seq or share_a_loop(put.own_loops, failure.event.own_loops)
        if not _is_on_the_way_out(queue, failure, put)
    )
    return max(failures, key=lambda failure: (not _is_of_checked_data(failure), failure.danger), default=None)


def _is_on_the_way_out(queue: Queue, failure: Failure, put: Event) -> bool:
    """Whether the worker would have left its loop without that reply anyway."""
    if end_markers(queue).puts or not failure.event.next or not put.own_loops:
        return False
    return failure.event.own_loops[:1] == put.own_loops[:1] and not reaches(failure.event, put)


def _is_of_checked_data(failure: Failure) -> bool:
    """What a package parses or writes out is mostly well formed."""
    return failure.danger is Danger.PARSING and failure.event.place.frame.namespace.is_packaged


def failure_in_block(queue: Queue, put: Op, get: Op) -> Failure | None:
    """An error in a `with` block that skips what its manager sends after the `yield`."""
    manager = next((frame for frame in put.place.frame.stack() if manages_a_block(frame)), None)
    if not manager or not (get.actor.is_outside or _holds_up_producer(put, get)):
        return None
    # One that is sent only on some condition is not the manager's way to end every block.
    decided = next((guard.seq for guard in guards(put)), 0)
    in_block = (
        failure
        for failure in _silent_failures(queue, put.actor)
        if max(manager.born, decided) < failure.event.seq < put.seq
        if isinstance(failure.event, Yield) or manager not in failure.event.place.frame.stack()
    )
    return max(in_block, key=lambda failure: failure.danger, default=None)


@fact
def _silent_failures(queue: Queue, producer: Actor) -> list[Failure]:
    """The errors that end a producer before it has sent its sentinel, or its reply."""
    # Whatever a handler sends is taken to tell the consumer of the error.
    words = {sending(put) for put in end_markers(queue).puts or queue.puts}
    words.update(sent for sent in map(sending, queue.puts) if sent.place.caught)
    end = queue.last_event(producer) if queue.calls_by(producer, "put") else math.inf
    steps = follow(producer.entry, words.__contains__, throws=_errors_of(queue, producer), end=end)
    told = {(step.failure, step.event.place.is_cleanup) for step in steps if step.event in words}
    silent = [step for step in steps if step.event not in words]
    may_end_quietly = any(not step.failure for step in silent)

    def is_to_blame(failure: Failure, is_fatal: bool) -> bool:
        """Not if the word can still follow it, and the silence is then a choice that the code makes."""
        is_optional = may_end_quietly and not is_fatal
        return (failure, True) not in told and not (is_optional and (failure, False) in told)

    return [
        failure
        for step in silent
        if (failure := step.failure) and not failure.is_signal and is_to_blame(failure, step.is_death)
        if not failure.event.place.caught or failure.danger is Danger.RAISE
    ]


def _errors_of(queue: Queue, producer: Actor) -> Throws:
    """A stream that needs a thread of its own to read it comes from outside, and can break off."""
    sent = (sending(put) for put in queue.puts if producer.kind == "thread")
    loops = {event.own_loops[0] for event in sent if event.actor is producer and event.own_loops}
    reads = {read for loop in loops if credibility.is_unread_stream(loop.iterable) for read in loop.head.next}
    usual = leaving.errors(queue.model)

    def throws(event: Event) -> Iterable[Failure]:
        if event in reads and isinstance(event, Risk) and not is_guarded(event):
            return [Failure(event, library.ANY_ERROR, Danger.SUPPLIED, event)]
        return usual(event)

    return throws


def doubts(queue: Queue, put: Event, get: Op, failure: Failure) -> Doubts:
    is_stream = not end_markers(queue).puts and not all(map(looping.is_bounded, put.own_loops))
    is_any_item = is_stream and get.actor.is_outside and not get.own_loops
    is_given_up_on = (
        workers.is_daemon(get.actor) and get.actor.waits and not any(map(blocks, get.actor.waits))
    )
    is_plain = not (
        is_any_item or is_given_up_on or _takes_care(queue, failure) or _is_of_checked_data(failure)
    )
    return (
        doubt(Doubt.FAILURE)
        | doubt(Doubt.HARM, unless=_is_from_background(put, get))
        | doubt(Doubt.RECORD, unless=is_plain)
    )


def _takes_care(queue: Queue, failure: Failure) -> bool:
    """A producer that goes on to answer from a `finally`, or for any error, has covered what mostly fails."""
    sent = (event for event in map(sending, queue.puts) if event.actor is failure.event.actor)
    later = (event for event in sent if event.seq > failure.event.seq)
    return any(op.place.is_cleanup or catches(op.place.caught or (), library.ANY_ERROR) for op in later)
