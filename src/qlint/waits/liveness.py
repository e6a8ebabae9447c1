"""Readers that go on for as long as their producer is alive, which says nothing about its last item."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import checks, flags, items, looping, stopping
from qlint.model.events import Op
from qlint.model.graph import events_between, guards
from qlint.model.paths import follow_lazily
from qlint.model.queues import Queue, blocks, fact
from qlint.model.resolve import ingredients
from qlint.model.values import Unknown


class Watch(NamedTuple):
    get: Op
    look: Op  # at whether the producer has ended


def waits_past_the_end(queue: Queue) -> Iterator[Watch]:
    """The producer is still alive after its last put, so the reader comes back for one more."""
    for watch in _watches(queue):
        if blocks(watch.get) and not looping.has_other_exit(queue, watch.get):
            yield watch


def leaves_the_rest(queue: Queue) -> Iterator[Watch]:
    """The producer can end with items still queued, and nothing takes them afterwards."""
    watches = _watches(queue)
    if not queue.probes and {watch.get for watch in watches} == set(queue.gets):
        yield from (watch for watch in watches if not blocks(watch.get) and not _aborts(queue, watch.get))


def _aborts(queue: Queue, get: Op) -> bool:
    """A reader that has told the producer to stop only makes room for it."""
    tested = {flag for put in queue.puts for flag in flags.tested_by(put.actor)}
    earlier = events_between(get.actor, 0, get.seq)
    return any(flag in tested for event in earlier for flag in flags.set_by(event))


@fact
def _watches(queue: Queue) -> list[Watch]:
    """Those where no item tells the reader that it is the last."""
    if not queue.puts or stopping.shutdown(queue).puts:
        return []
    gets = (get for get in queue.gets if get.own_loops and not checks.checks_of(queue, get))
    found = (Watch(get, look) for get in gets for look in _looks(get) if _is_at_the_producer(queue, look))
    return [watch for watch in found if not _can_end_on_an_item(queue, watch)]


def _looks(get: Op) -> Iterator[Op]:
    loop = get.own_loops[-1]
    tested = (atom for test in guards(get) if test.seq > loop.head.seq for atom in ingredients(test.test))
    calls = (atom.origin for atom in tested if isinstance(atom, Unknown))
    return (
        op for op in calls if isinstance(op, Op) and op.method in ("is_alive", "done") and loop in op.loops
    )


def _is_at_the_producer(queue: Queue, look: Op) -> bool:
    return all(
        any(actor.handle in look.targets for actor in put.actor.ancestry() if actor is not look.actor)
        for put in queue.puts
    )


def _can_end_on_an_item(queue: Queue, watch: Watch) -> bool:
    get, look = watch
    candidates = (*items.possible(queue, get), *items.expected(queue, get))
    steps = (
        step
        for item in candidates
        for step in follow_lazily(get, lambda event: event in (get, look), items.supposing(queue, get, item))
    )
    return any(step.event not in (get, look) and not step.is_death for step in steps)
