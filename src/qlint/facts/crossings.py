"""Uses of a queue from outside the process, the thread or the event loop that it belongs to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import threads, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Event, Op
from qlint.model.order import overlap, precedes
from qlint.model.queues import Queue, fact


class Crossing(NamedTuple):
    hand_over: Event
    use: Op  # in the child
    other_end: Op


def into_processes(queue: Queue, home: Actor | None) -> Iterator[Crossing]:
    """Where a child of the process `home` holds one end of the queue, and not the other."""
    for op in queue.puts + queue.gets:
        child = op.actor.process
        # Where the kind of queue is chosen at run time, the kind of worker is chosen with it.
        is_chosen = any(other.type.crosses_processes for other in op.queues) or len(op.targets) > len(
            op.queues
        )
        if not child or child is home or not child.start or is_chosen:
            continue
        others = queue.counterparts(op)
        if others and not any(other.actor.process is child for other in others):
            yield Crossing(workers.hand_over(child.start, child), op, others[0])


def is_in_thread(op: Op) -> bool:
    return op.actor.kind == "thread" or op.place.is_offloaded


def unwoken_waiter(queue: Queue, op: Op) -> Op | None:
    """The task that `op` ought to wake, if `op` runs in another thread."""
    takes_effect = op.spelling != op.method or op.method == "task_done"
    if op.place.event_loop or not takes_effect:
        return None
    waiters = [other for other in _awaited(queue) if other.method != op.method]
    if not waiters or not (is_in_thread(op) or threads.is_called_from_any_thread(op)):
        return None
    return None if all(precedes(op, waiter) for waiter in waiters) else waiters[0]


def second_event_loop(queue: Queue, op: Op) -> Event | None:
    """The start of the loop that this `get` waits under, if another one can have claimed the queue."""
    loop, made = op.place.event_loop, queue.made
    if op.method != "get" or not op.is_awaited or not isinstance(loop, Event):
        return None
    if not made or made.place.event_loop is loop:
        return None
    is_rerun = any(outer not in made.loops for outer in loop.loops)
    is_claimed = any(
        overlap(op, other, queue.atom) or (other.method == "get" and other.seq < op.seq)
        for other in _awaited(queue)
        if isinstance(other.place.event_loop, Event) and other.place.event_loop is not loop
    )
    return loop if is_rerun or is_claimed else None


@fact
def _awaited(queue: Queue) -> list[Op]:
    return [op for op in queue.calls("put", "get", "join") if op.is_awaited and op.place.event_loop]


def doubts_of_thread(op: Op) -> Doubts:
    return doubt(Doubt.CALLER, unless=is_in_thread(op))
