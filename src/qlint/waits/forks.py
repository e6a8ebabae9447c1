"""Threads that a fork leaves behind, while the child goes on queueing work for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import looping, start_methods, workers
from qlint.model.conditions import VALUE
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Assume, Event, Op, Risk
from qlint.model.graph import guards, tested_before
from qlint.model.model import Model
from qlint.model.order import runs_before
from qlint.model.paths import reaches, step_at
from qlint.model.queues import Queue
from qlint.model.resolve import ingredients
from qlint.model.values import External, Obj, Unknown, const, is_for_processes, objects
from qlint.waits import table


class LostWorker(NamedTuple):
    start: Event
    use: Op  # in the child
    fork: Event | None
    doubts: Doubts


def lost_workers(model: Model) -> Iterator[LostWorker]:
    if _is_prepared_for(model):
        return iter(())
    pools = (pool for op in model.ops if op.method == "submit" for pool in objects(op.targets))
    found = (
        *(_lost_consumer(queue) for queue in model.own_queues),
        *(_lost_pool(model, pool) for pool in dict.fromkeys(pools) if not is_for_processes(pool)),
    )
    return filter(None, found)


def _lost_consumer(queue: Queue) -> LostWorker | None:
    starts = _starts_of_consumers(queue)
    if queue.type.family != "thread" or not starts or _is_polled(queue):
        return None
    for put in queue.puts:
        for fork in _forks_before(queue.model, put, starts[0].actor):
            if all(runs_before(start, fork) for start in starts):
                return LostWorker(starts[0], put, fork, doubt(Doubt.TIMING))
    puts = [put for put in queue.puts if put.actor.origin.is_outside]
    is_service = workers.is_daemon(queue.consumers[0]) and looping.is_repeated(queue, queue.gets[0])
    if puts and is_service and _is_on_import(starts[0]):
        return LostWorker(starts[0], puts[0], None, doubt(Doubt.HARM))
    return None


def is_a_service(queue: Queue) -> bool:
    """Whether a forked child has an object whose own thread read the queue. Its queue is not at fault."""
    home = getattr(queue.atom, "home", None)
    lost = _lost_consumer(queue) if home and not _is_prepared_for(queue.model) else None
    return bool(home and lost and lost.fork and home.parent in lost.start.place.frame.receiver)


def _starts_of_consumers(queue: Queue) -> list[Event]:
    """A start under a test such as `if self.thread is None` happens only the first time."""
    starts: list[Event] = []
    for consumer in queue.consumers:
        if consumer.kind != "thread" or not (start := consumer.start):
            return []
        is_lazy = any(guard.place.frame is start.place.frame for guard in guards(start))
        starts += [] if is_lazy and any(first.node is start.node for first in starts) else [start]
    return starts


def _forks_before(model: Model, op: Op, parent: Actor) -> list[Event]:
    """Those that make the child in which `op` runs."""
    child = op.actor.process
    if child and child.start and child is not parent.process:
        return [] if start_methods.starts_afresh(model, child) else [child.start]
    return [fork for fork in model.calls_of("os.fork") if _is_in_child(op, fork)]


def _is_on_import(event: Event) -> bool:
    """That is before any fork that a program makes."""
    return event.actor.kind == "main" and not event.actor.entry.place.frame.namespace.is_script


def _is_polled(queue: Queue) -> bool:
    handles = [consumer.handle for consumer in queue.consumers if consumer.handle]
    return any(table.calls_on(queue.model, handle, "is_alive") for handle in handles)


def _is_in_child(op: Op, fork: Risk) -> bool:
    """Whether it follows the fork, on a path that the child takes."""
    if op.actor is not fork.actor or op.seq < fork.seq:
        return False
    pids = (atom for atom in tested_before(op) if isinstance(atom, Unknown) and atom.origin is fork)
    return reaches(step_at(fork, {(pid, VALUE): const(0) for pid in pids}), op)


def _lost_pool(model: Model, pool: Obj) -> LostWorker | None:
    """An executor that had idle threads starts no new one in the child."""
    uses = table.calls_on(model, pool, "submit")
    for use in uses:
        for fork in _forks_before(model, use, pool.made.actor):
            if first := next((op for op in uses if runs_before(op, fork)), None):
                return LostWorker(first, use, fork, doubt(Doubt.TIMING))
    return None


def _is_prepared_for(model: Model) -> bool:
    """Whether the program has a way to notice a fork, and so to start afresh in the child."""
    pids = set(model.calls_of("os.getpid"))
    tested = (atom for test in (model.events(Assume) if pids else ()) for atom in ingredients(test.test))
    return has_hook(model) or any(isinstance(atom, Unknown) and atom.origin in pids for atom in tested)


def has_hook(model: Model) -> bool:
    """Whether code of the program's own is to run at each fork."""
    hooks = (atom for call in model.calls_of("os.register_at_fork") for atom in call.arguments.atoms())
    return not all(isinstance(hook, External) for hook in hooks)
