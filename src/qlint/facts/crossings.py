"""Uses of a queue from outside the process, the thread or the event loop that it belongs to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import branches, threads, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Bind, Event, Op, Risk
from qlint.model.order import is_started_by, overlap, precedes
from qlint.model.paths import events_between
from qlint.model.queues import Queue, fact
from qlint.model.resolve import contents, resolve
from qlint.model.scopes import Namespace
from qlint.model.values import LOOP, NONE, Obj, objects

_HAND_OVERS = (".call_soon_threadsafe", ".run_coroutine_threadsafe", "run_coroutine_threadsafe")


class Crossing(NamedTuple):
    hand_over: Event
    use: Op  # in the child
    other_end: Op


def into_processes(queue: Queue, home: Actor | None) -> Iterator[Crossing]:
    """Where a child of the process `home` holds one end of the queue, and not the other."""
    for op in queue.puts + queue.gets:
        child = op.actor.process
        # Where the kind of queue is chosen at run time, the kind of worker is chosen with it.
        is_chosen = (
            any(other.type.crosses_processes != queue.type.crosses_processes for other in op.queues)
            or len(op.targets) > len(op.queues)
            or _may_be_a_thread(queue, child)
        )
        if not child or child is home or not child.start or is_chosen:
            continue
        others = queue.counterparts(op)
        if others and not any(other.actor.process is child for other in others):
            yield Crossing(workers.hand_over(child.start, child), op, others[0])


def _may_be_a_thread(queue: Queue, child: Actor | None) -> bool:
    """Whether the same call, by another branch, makes a thread."""
    if not child or not child.start:
        return False
    home = child.handle and child.handle.home
    kept = objects(home.parent.stored(home.key), "thread") if home and home.parent else []
    return any(thread.made.node is child.birth.node for thread in kept) or any(
        actor.kind == "thread" and actor.start is child.start for actor in queue.model.actors
    )


def is_made_again(queue: Queue) -> bool:
    """Whether children know a process queue only as a global, which importing the module again makes anew."""
    made = queue.atom
    if not isinstance(made, Obj) or queue.type.family != "process":
        return False
    if not made.home or not isinstance(made.home.parent, Namespace):
        return False
    handles = (actor.handle for actor in queue.model.actors if actor.kind == "process" and actor.handle)
    carried = resolve(
        tuple(contents([atom for handle in handles for atom in handle.stored("<carried>")], 3)), items=False
    )
    return made not in carried and not made.escaped and not made.is_listed


def is_in_thread(op: Event) -> bool:
    actor = op.actor
    is_pooled = actor.called_on == "requests" and not op.place.event_loop
    return (
        (actor.kind == "thread" and not actor.is_greenlet)
        or op.place.is_offloaded
        or actor.called_on == "thread"
        or is_pooled
        or _is_called_back_in_thread(op)
    )


def _is_called_back_in_thread(op: Event) -> bool:
    """Unread code that a thread gives a function to has no way to call it on the loop."""
    actor, start = op.actor, op.actor.start
    if actor.kind != "callback" or actor.called_on or op.place.event_loop or workers.is_called_once(actor):
        return False
    return start is not None and not start.place.event_loop and is_in_thread(start)


def unwoken_waiter(queue: Queue, op: Op) -> Op | None:
    """The task that `op` ought to wake, if `op` runs in another thread."""
    takes_effect = op.spelling != op.method or op.method == "task_done"
    waiters = [other for other in _awaited(queue) if other.method != op.method]
    waiters = [other for other in waiters if not _is_own_task(op, other.actor)]
    if op.place.event_loop:
        waiters = [
            other for other in waiters if _has_a_loop_apart(op, other) and (takes_effect or op.is_awaited)
        ]
    elif not (takes_effect or queue.type.puts_at_once) or threads.asks_which_thread(op):
        return None
    elif not (is_in_thread(op) or threads.is_called_from_any_thread(op)):
        waiters = [
            other for other in waiters if op.actor.kind in ("main", "caller") and _loop_has_a_thread(other)
        ]
    return None if all(precedes(op, waiter) for waiter in waiters) else waiters[0]


def _is_own_task(op: Op, waiter: Actor) -> bool:
    """Only a loop's own thread makes a task on it directly."""
    start, handle = waiter.start, waiter.handle
    if waiter.kind != "task" or not start or not handle or op.actor.kind != "thread" or op.place.event_loop:
        return False
    return (
        start.actor is op.actor
        and not start.place.event_loop
        and not handle.stored(LOOP)
        and not workers.is_called_once(waiter)
    )


def _loop_has_a_thread(waiter: Op) -> bool:
    loop = waiter.place.event_loop
    return isinstance(loop, Event) and loop.actor.kind == "thread"


def _has_a_loop_apart(op: Op, waiter: Op) -> bool:
    """Whether `op` is on a loop that its thread runs for itself, and the waiter is on another thread's."""
    loop, other = op.place.event_loop, waiter.place.event_loop
    if (
        not isinstance(loop, Event)
        or not (loop.actor.kind == "thread" or loop.place.is_offloaded)
        or other is loop
    ):
        return False
    is_elsewhere = isinstance(other, Event) or not waiter.actor.is_spawned
    return (
        is_elsewhere
        and op.method == "put"
        and (loop.place.is_offloaded or is_started_by(loop.actor, waiter.actor.origin))
    )


def second_event_loop(queue: Queue, op: Op) -> Event | None:
    """The start of the loop that this `get` waits under, if another one can have claimed the queue."""
    loop, made = op.place.event_loop, queue.made
    if op.method != "get" or not op.is_awaited or not isinstance(loop, Event):
        return None
    if not made or made.place.event_loop is loop or _is_dropped_by_its_loop(queue, made):
        return None
    is_rerun = any(outer not in made.loops for outer in loop.loops)
    is_claimed = any(
        overlap(op, other, queue.atom) or (other.method == "get" and other.seq < op.seq)
        for other in _awaited(queue)
        if isinstance(other.place.event_loop, Event) and other.place.event_loop is not loop
    )
    return loop if is_rerun or is_claimed else None


def _is_dropped_by_its_loop(queue: Queue, made: Event) -> bool:
    home, loop = getattr(queue.atom, "home", None), made.place.event_loop
    later = (bind for bind in queue.model.events(Bind) if bind.slot is home and bind.seq > made.seq)
    return loop is not None and any(bind.place.event_loop is loop and bind.values == NONE for bind in later)


@fact
def _awaited(queue: Queue) -> list[Op]:
    return [
        op
        for op in queue.calls("put", "get", "join")
        if (op.is_awaited or op.is_detached) and op.place.event_loop
    ]


def doubts_of_thread(op: Op) -> Doubts:
    """The end of a request's threaded call wakes the loop, so there it matters only if that call goes on."""
    is_felt = op.actor.called_on != "requests" or _goes_on(op)
    is_known = is_in_thread(op) or threads.is_called_from_any_thread(op) or op.actor.kind == "main"
    return (
        doubt(Doubt.RECORD, unless=is_known and not _is_a_fallback(op))
        | doubt(
            Doubt.CALLER, unless=is_in_thread(op) and not op.actor.called_on and op.actor.kind != "callback"
        )
        | doubt(Doubt.HARM, unless=is_felt)
    )


def _is_a_fallback(op: Op) -> bool:
    """Whether another branch of its function goes through the loop, as it should."""
    function = op.place.frame.function
    names = op.module.uses(function.node).names if function else frozenset()
    return not names.isdisjoint(_HAND_OVERS) and branches.is_under_an_if(op)


def _goes_on(op: Op) -> bool:
    later = events_between(op.actor, op.seq + 1, op.actor.exit.seq)
    return bool(op.own_loops) or any(
        (isinstance(event, Op) and event.method in ("result", "wait", "get", "join"))
        or (isinstance(event, Risk) and event.is_sleep)
        or op.queues[0].model.dangers.takes_time(event)
        for event in later
    )
