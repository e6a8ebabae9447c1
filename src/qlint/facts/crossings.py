"""Queues that are used on both sides of a process boundary."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import workers
from qlint.model.events import Actor, Event, Op
from qlint.model.queues import Queue
from qlint.model.resolve import contents, resolve
from qlint.model.scopes import Namespace
from qlint.model.values import Obj, objects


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
