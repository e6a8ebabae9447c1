"""A producer's last word, a sentinel or a reply, and the errors that keep it from being sent."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import checks, deaths, items, looping, stopping, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Actor, Danger, Event, Op
from qlint.model.order import is_started_by, precedes
from qlint.model.paths import Failure, follow
from qlint.model.queues import Queue, blocks, fact
from qlint.model.values import objects


class LastWord(NamedTuple):
    put: Op
    get: Op  # which waits for it


def last_words(queue: Queue) -> list[LastWord]:
    """Those that a consumer cannot do without. A queue with no sentinel may carry replies."""
    stop = stopping.shutdown(queue)
    words = [LastWord(put, get) for put in stop.puts for get in stop.gets] or _replies(queue)
    return [
        LastWord(put, get)
        for put, get in words
        if put.actor not in queue.consumers and not put.place.caught
        if blocks(get) and not looping.has_other_exit(queue, get)
    ]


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


def is_from_background(put: Op, get: Op) -> bool:
    """The death of a producer that started its consumer is at least seen."""
    return put.actor.is_spawned and not is_started_by(get.actor, put.actor)


def holds_up_producer(put: Op, get: Op) -> bool:
    """Whether the producer's own exit waits for the consumer."""
    return workers.holds_up_exit(get.actor) and is_started_by(get.actor, put.actor)


def failure_surfaces(queue: Queue, put: Op, get: Op) -> bool:
    """Whether the producer's death reaches someone by another route, or leaves nobody waiting."""
    producer = put.actor
    is_collected = any(
        wait.method != "join" and (wait.actor is not get.actor or wait.seq < get.seq)
        for wait in producer.waits
    )
    is_backed_up = any(other.actor.origin is not producer.origin for other in stopping.shutdown(queue).puts)
    is_noticed = workers.is_watched(producer) or is_collected or is_backed_up
    is_too_late = not get.own_loops and producer.start is not None and precedes(get, producer.start)
    is_unmissed = workers.is_left_behind(get.actor) and not workers.answers_its_starter(get.actor)
    return is_noticed or is_too_late or precedes(put, get) or is_unmissed


def worst_failure_before(queue: Queue, put: Op) -> Failure | None:
    failures = (failure for failure in _silent_failures(queue, put.actor) if failure.event.seq < put.seq)
    return max(failures, key=lambda failure: failure.danger, default=None)


@fact
def _silent_failures(queue: Queue, producer: Actor) -> list[Failure]:
    """The errors that end a producer before it has sent its sentinel, or its reply."""
    words = stopping.shutdown(queue).puts or queue.puts

    def is_told(event: Event) -> bool:
        # Whatever a handler sends is taken to tell the consumer of the error.
        return event in words or (queue.does(event, "put") and bool(event.place.caught))

    throws = queue.model.dangers.at_least(CREDIBLE, unguarded=True)
    steps = follow(producer.entry, is_told, throws=throws, end=queue.last_event(producer))
    told = {(step.failure, step.event.place.is_cleanup) for step in steps if isinstance(step.event, Op)}
    silent = [step for step in steps if not isinstance(step.event, Op)]
    may_end_quietly = any(not step.failure for step in silent)

    def is_to_blame(failure: Failure, is_fatal: bool) -> bool:
        """Not if the word can still follow it, and the silence is then a choice that the code makes."""
        is_optional = may_end_quietly and not is_fatal
        return (failure, True) not in told and not (is_optional and (failure, False) in told)

    return [
        failure
        for step in silent
        if (failure := step.failure) and not deaths.is_signal(failure) and is_to_blame(failure, step.is_death)
        if not failure.event.place.caught or failure.danger is Danger.RAISE
    ]


def doubts(put: Op, get: Op) -> Doubts:
    return doubt(Doubt.FAILURE) | doubt(Doubt.HARM, unless=is_from_background(put, get))
