"""Sentinels: which puts send them, and which consumers stop on them."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from qlint.facts import items, looping
from qlint.facts.items import Item
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Op
from qlint.model.paths import Step, follow, reaches, step_at
from qlint.model.queues import Queue, actors_of, blocks, fact


class Shutdown(NamedTuple):
    """The sentinels on a queue, and the gets that stop on them."""

    puts: list[Op]
    gets: list[Op]

    @property
    def workers(self) -> list[Actor]:
        return actors_of(self.gets)

    @property
    def senders(self) -> list[Actor]:
        return actors_of(self.puts)


@fact
def stops_on(queue: Queue, get: Op, item: Item) -> bool:
    """Whether `item` is sure to end the consumer's loop."""
    if looping.is_repeated(queue, get):
        return looping.is_sure_to_leave(queue, get, item)
    # An iterator's loop is its caller's, and ends when the iterator raises StopIteration.
    steps = looping.after(queue, get, item) if get.actor.kind == "caller" and item.puts else []
    return bool(steps) and all(step.thrown and step.thrown[0].startswith("Stop") for step in steps)


def taking_work(queue: Queue, get: Op) -> list[Step]:
    """The `get` with each sort of item that is no sentinel. A consumer may go by tag or class."""
    work = (i for i in items.possible(queue, get) if i is items.DATA or not stops_on(queue, get, i))
    return [step_at(get, items.supposing(queue, get, item)) for item in work]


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
    """Those that send anything but a sentinel."""
    sentinels = set(shutdown(queue).puts)
    return [put for put in queue.puts if put not in sentinels and not _passes_sentinel_on(queue, put)]


def _passes_sentinel_on(queue: Queue, put: Op) -> bool:
    """Whether a consumer comes to this put only when it has taken a sentinel."""
    gets = [get for get in shutdown(queue).gets if get.actor is put.actor and get.seq < put.seq]
    if not gets or any(items.leads_to(queue, get, put, "get") for get in gets):
        return False
    return items.comes_from(put.item, gets[0])


def is_relayed(queue: Queue) -> bool:
    """Whether a worker that takes a sentinel puts one back for the next."""
    return any(
        stops_on(queue, get, item) and _puts_after(queue, get, item)
        for get in shutdown(queue).gets
        for item in items.distinct(queue)
    )


def _puts_after(queue: Queue, get: Op, item: Item) -> bool:
    steps = follow(get, lambda event: queue.does(event, "put"), items.supposing(queue, get, item))
    return any(isinstance(step.event, Op) for step in steps)


def doubts_of_blocking(queue: Queue, get: Op, rival: Op | None) -> Doubts:
    """A worker that waits for its next item comes to no harm, if a sentinel or its rival then wakes it."""
    is_refilled = rival is not None and any(put.seq > rival.seq for put in queue.calls_by(rival.actor, "put"))
    is_woken = is_refilled or (get.actor.is_spawned and get in shutdown(queue).gets)
    return doubt(Doubt.RECORD, unless=not (blocks(get) and is_woken))


def all_consumers_stop(queue: Queue) -> bool:
    return len(shutdown(queue).workers) == len(queue.consumers)


def are_alternatives(puts: list[Op]) -> bool:
    """Whether some of these lie on different branches, so that their numbers do not add up."""
    return any(
        a.actor is not b.actor or a.place.caught or b.place.caught or not reaches(a, b)
        for a, b in pairwise(puts)
    )
