"""Waits that are not understood. One may be for the very thing that a rule fears is still running."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Actor, Event, Op, Risk
from qlint.model.queues import Queue
from qlint.model.values import Obj, objects


def may_have_waited(producer: Actor, event: Event) -> bool:
    """Whether such a wait lies between starting `producer` and `event`."""
    since = next((a.start.seq for a in producer.ancestry() if a.start and a.start.actor is event.actor), 0)
    waits = _between(since, event, "wait", "wait_for", "result", "get", "join", "is_alive", "done")
    return any(not _is_for_something_else(wait, producer, event) for wait in waits)


def _is_for_something_else(wait: Op, producer: Actor, event: Event) -> bool:
    if wait.method == "get":
        return not wait.own_loops and isinstance(event, Op) and wait.queues == event.queues
    if wait.method != "join":
        return False
    joins_known_workers = all(isinstance(target, Obj) and target.actor for target in wait.targets)
    joins_other_queue = bool(wait.queues) and not any(producer in queue.consumers for queue in wait.queues)
    return joins_known_workers or joins_other_queue


def may_have_waited_since(start: Event, join: Op) -> bool:
    """The same before a queue's `join()`. Only a wait on a thread, a process or a lock is understood."""
    waits = _between(start.seq, join, "wait", "result", "get", "join", "acquire")
    return any(not objects(wait.targets, "thread", "process", "lock") for wait in waits)


def waits_or_polls_before(event: Event) -> bool:
    """Whoever first waits for something may be waiting for the work to run out."""
    return any(_between(-1, event, "wait", "wait_for", "get", "result", "acquire")) or any(
        isinstance(nap, Risk) and nap.is_sleep and nap.own_loops and nap.seq < event.seq
        for nap in event.actor.events
    )


def is_signalled_before(queue: Queue, get: Op) -> bool:
    """Whoever is woken first may have been told that an item is ready."""
    waits = _between(-1, get, "wait", "acquire", "get")
    return any(not wait.queues or any(_may_announce(other, queue) for other in wait.queues) for wait in waits)


def _may_announce(other: Queue, queue: Queue) -> bool:
    """An item of one queue says something of a second only if one producer fills both."""
    producers = {put.actor for put in queue.puts}
    return not producers or not other.puts or any(put.actor in producers for put in other.puts)


def _between(since: int, event: Event, *methods: str) -> Iterator[Op]:
    return (op for op in event.actor.ops if since < op.seq < event.seq and op.method in methods)
