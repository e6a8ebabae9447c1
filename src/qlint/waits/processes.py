"""Waits whose releaser is lost with a process: it dies with a child, or a fork leaves it behind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import looping, replies, workers
from qlint.model.conditions import VALUE
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Event, Op, Risk
from qlint.model.model import Model, model_fact
from qlint.model.order import is_started_by, precedes, runs_before
from qlint.model.paths import follow, guards
from qlint.model.queues import Queue
from qlint.model.resolve import ingredients
from qlint.model.values import External, Obj, Unknown, const, is_for_processes, objects
from qlint.waits import leaving, table
from qlint.waits.table import Kind, Wait


class DeadChild(NamedTuple):
    wait: Wait
    child: Actor
    end: Event | None  # where it is seen to exit, or to be killed

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.FAILURE) | doubt(Doubt.HARM, unless=self.end)


def waits_on_children(model: Model) -> Iterator[DeadChild]:
    for wait in table.of_kind(model, Kind.ITEM):
        queue, get, children = wait.queue, wait.op, wait.releasers
        if not queue or not queue.type.crosses_processes or not children or workers.is_left_behind(get.actor):
            continue
        are_own = all(child.kind == "process" and is_started_by(child, get.actor) for child in children)
        if are_own and not _is_vouched_for(queue, get, children):
            ends = ((child, _silent_end(queue, child, get)) for child in children)
            yield DeadChild(wait, *next(((child, end) for child, end in ends if end), (children[0], None)))


def _is_vouched_for(queue: Queue, get: Op, children: list[Actor]) -> bool:
    """Whether the parent first sees that an item is there, or how the child has fared."""
    handles = {child.handle for child in children}
    tested = (atom for guard in guards(get) for atom in ingredients(guard.test) if isinstance(atom, Unknown))
    return any(
        atom.parent in handles
        or (isinstance(atom.origin, Op) and not handles.isdisjoint(atom.origin.targets))
        or atom.origin in queue.probes
        for atom in tested
    ) or any(
        child.pool and any(wait.method != "join" and wait.seq < get.seq for wait in child.waits)
        for child in children
    )


def _silent_end(queue: Queue, child: Actor, get: Op) -> Event | None:
    words = replies.end_markers(queue).puts or queue.puts
    for kill in child.cancels:
        if (
            kill.method in ("terminate", "kill")
            and not precedes(get, kill)
            and not any(precedes(put, kill) for put in words)
        ):
            return kill
    exits = (step.failure for step in leaving.departures(child.entry, words.__contains__, None).gone)
    return next((f.event for f in exits if f and f.exception[0] == "SystemExit"), None)


class LostWorker(NamedTuple):
    start: Event
    use: Op  # in the child
    fork: Event | None
    doubts: Doubts


def lost_threads(model: Model, queue: Queue) -> Iterator[LostWorker]:
    consumers = queue.consumers
    if (
        queue.type.family != "thread"
        or not consumers
        or not all(c.kind == "thread" and c.start for c in consumers)
    ):
        return
    start = consumers[0].start
    if not start or _is_prepared_for_forks(model, queue):
        return
    for fork in _calls_of(model, "os.fork"):
        in_child = (put for put in queue.puts if _is_in_child(put, fork))
        if all(c.start and runs_before(c.start, fork) for c in consumers) and (put := next(in_child, None)):
            yield LostWorker(start, put, fork, doubt(Doubt.TIMING))
            return
    is_process_wide = any(put.actor.origin.is_outside for put in queue.puts) and _is_process_wide(queue)
    if is_process_wide and workers.is_daemon(consumers[0]) and looping.is_repeated(queue, queue.gets[0]):
        yield LostWorker(start, queue.puts[0], None, doubt(Doubt.HARM))


def _is_process_wide(queue: Queue) -> bool:
    """Whether it is made on import, and so before any fork."""
    return (
        queue.made is not None
        and queue.made.actor.kind == "main"
        and not queue.made.place.frame.namespace.is_script
    )


def _is_in_child(op: Op, fork: Risk) -> bool:
    """Whether it follows the fork, on a path that the child takes."""
    if op.actor is not fork.actor or op.seq < fork.seq:
        return False
    tested = (atom for test in guards(op) for atom in ingredients(test.test))
    pids = (atom for atom in tested if isinstance(atom, Unknown) and atom.origin is fork)
    steps = follow(fork, lambda event: event is op, {(pid, VALUE): const(0) for pid in pids})
    return any(step.event is op for step in steps)


def lost_pools(model: Model) -> Iterator[LostWorker]:
    """An executor that has idle threads starts no new one in the child."""
    submits = [op for op in model.ops if op.method == "submit"]
    for pool in dict.fromkeys(
        pool for op in submits for pool in objects(op.targets) if not is_for_processes(pool)
    ):
        uses = table.calls_on(model, pool, "submit")
        for use in uses if not _asks_about_forks(model) else ():
            child = use.actor.process
            forks = [child.start] if child and child.start and child is not pool.made.actor.process else []
            forks = [fork for fork in forks if _inherits(pool)] or [
                fork for fork in _calls_of(model, "os.fork") if _is_in_child(use, fork)
            ]
            for fork in forks if len(objects(use.targets)) == 1 or child else ():
                if first := next(
                    (
                        op
                        for op in uses
                        if op.actor.process is not child or op is not use
                        if runs_before(op, fork)
                    ),
                    None,
                ):
                    yield LostWorker(first, use, fork, doubt(Doubt.VALUE))


def _inherits(pool: Obj) -> bool:
    return pool.home is not None


def _is_prepared_for_forks(model: Model, queue: Queue) -> bool:
    handles = {consumer.handle for consumer in queue.consumers}
    is_polled = any(op.method == "is_alive" and not handles.isdisjoint(op.targets) for op in model.ops)
    return is_polled or _asks_about_forks(model)


def _asks_about_forks(model: Model) -> bool:
    return bool(_calls_of(model, "os.register_at_fork") or _calls_of(model, "os.getpid"))


def _calls_of(model: Model, name: str) -> list[Risk]:
    return _library_calls(model).get(name, [])


@model_fact
def _library_calls(model: Model) -> dict[str, list[Risk]]:
    found: dict[str, list[Risk]] = {}
    for call in model.events(Risk):
        for callee in call.callee:
            if isinstance(callee, External):
                found.setdefault(callee.name, []).append(call)
    return found
