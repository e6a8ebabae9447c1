"""Futures and queues that their owner throws away while someone waits for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import flags, workers
from qlint.model.events import Change, Event, LoopHead, Op, Risk
from qlint.model.model import Model
from qlint.model.order import share_a_lock
from qlint.model.queues import Queue
from qlint.model.resolve import contents, resolve
from qlint.model.values import ELEMENT, Function, Obj, objects
from qlint.waits import table
from qlint.waits.table import Kind, Wait


class Forgotten(NamedTuple):
    wait: Op
    at: Event
    queue: Queue | None = None


def cleared_futures(model: Model) -> Iterator[Forgotten]:
    """Whoever answers finds the future in a table, which is emptied with no word to the waiters."""
    sweeps = [change for change in model.events(Change) if change.how == "clear"]
    for wait in table.of_kind(model, Kind.ANSWER) if sweeps else ():
        future = wait.on
        if not isinstance(future, Obj) or future.kind != "future" or not _is_needed(wait):
            continue
        for sweep in sweeps if not (future.was_put or future.home) else ():
            tables = [held for held in objects(resolve(sweep.target)) if future in _held_in(held)]
            if tables and _is_unconcerned(sweep, wait, tables[0]):
                yield Forgotten(wait.op, sweep)
                break


def _is_needed(wait: Wait) -> bool:
    waiter = wait.op.actor
    is_dropped = workers.is_cancelled(waiter) or waiter.kind == "callback"
    return bool(wait.releases) and not is_dropped and not getattr(wait.on, "escaped", True)


def _held_in(container: Obj) -> list[object]:
    return [*contents(resolve(container.stored(ELEMENT)), 1)]


def _is_unconcerned(sweep: Change, wait: Wait, container: Obj) -> bool:
    """Whether the sweeper neither goes through the table, nor waits, nor calls a helper that may."""
    sweeper = sweep.actor
    if sweeper is wait.op.actor or share_a_lock(sweep, wait.op) or sweeper in wait.releasers:
        return False
    for event in sweeper.events:
        is_answer = isinstance(event, Op) and event.method in ("set_result", "set_exception")
        is_search = isinstance(event, LoopHead) and wait.on in contents(resolve(event.loop.iterable), 2)
        if is_answer or is_search or _is_given(event, container):
            return False
    return True


def _is_given(event: Event, container: Obj) -> bool:
    """Whether it is a call that was not entered, and is given the table or can reach it."""
    if not isinstance(event, Risk):
        return False
    helpers = (callee for callee in event.callee if isinstance(callee, Function))
    name = f".{container.name.rpartition('.')[2]}"
    return container in contents(event.arguments.atoms(), 1) or any(
        name in helper.parent.namespace.module.uses(helper.node).names for helper in helpers
    )


def replaced_queues(model: Model) -> Iterator[Forgotten]:
    """A field gets a new queue, while a worker that goes on running waits in `get()` on the old one."""
    for get, _, on, _, queue in table.of_kind(model, Kind.ITEM):
        worker, home = get.actor, getattr(on, "home", None)
        if not queue or not home or not worker.is_spawned or not get.own_loops or len(get.queues) < 2:
            continue
        for other in get.queues:
            made = other.made
            is_successor = other is not queue and made and getattr(other.atom, "home", None) is home
            if made and is_successor and _leaves_it_running(made, queue, get):
                yield Forgotten(get, made, queue)


def _leaves_it_running(renewal: Event, queue: Queue, get: Op) -> bool:
    """As opposed to starting, stopping or waking a consumer. A later put goes to the new queue."""
    worker, replacer = get.actor, renewal.actor
    wakings = (put for put in queue.puts if put.seq < renewal.seq)
    sites = {consumer.start.node for consumer in queue.consumers if consumer.start}
    starts = (event for event in replacer.events if event.node in sites)
    steering = (*starts, *worker.cancels, *worker.waits, *wakings, *flags.stop_flags(queue, get))
    is_apart = replacer not in worker.ancestry() and replacer not in queue.consumers
    return is_apart and not any(event.actor is replacer for event in steering)
