"""Waits for what only a child process sends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Event, Op
from qlint.model.model import Model
from qlint.model.order import is_started_by, precedes
from qlint.model.paths import guards
from qlint.model.queues import Queue
from qlint.model.resolve import ingredients
from qlint.model.values import Unknown
from qlint.waits import leaving, replies, table
from qlint.waits.table import Kind


class DeadChild(NamedTuple):
    get: Op
    queue: Queue
    child: Actor
    end: Event | None  # where it is seen to exit, or to be killed

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.FAILURE) | doubt(Doubt.HARM, unless=self.end)


def waits_on_children(model: Model) -> Iterator[DeadChild]:
    for wait in table.of_kind(model, Kind.ITEM):
        queue, get = wait.queue, wait.op
        if not queue or not queue.type.crosses_processes or workers.is_left_behind(get.actor):
            continue
        children = wait.releasers
        are_own = all(child.kind == "process" and is_started_by(child, get.actor) for child in children)
        if children and are_own and not _is_vouched_for(queue, get, children):
            found = [DeadChild(get, queue, child, _silent_end(queue, child, get)) for child in children]
            yield next((dead for dead in found if dead.end), found[0])


def _is_vouched_for(queue: Queue, get: Op, children: list[Actor]) -> bool:
    """Whether the parent first sees that an item is there, or how the child has fared."""
    handles = {child.handle for child in children}

    def tells(atom: Unknown) -> bool:
        call = atom.origin
        is_asked = isinstance(call, Op) and (call in queue.probes or not handles.isdisjoint(call.targets))
        return is_asked or atom.parent in handles

    tested = (atom for guard in guards(get) for atom in ingredients(guard.test))
    results = (wait for child in children if child.pool for wait in child.waits if wait.method != "join")
    return any(isinstance(a, Unknown) and tells(a) for a in tested) or any(op.seq < get.seq for op in results)


def _silent_end(queue: Queue, child: Actor, get: Op) -> Event | None:
    words = replies.end_markers(queue).puts or queue.puts
    for kill in child.cancels:
        if not any(precedes(earlier, kill) for earlier in (get, *words)):
            return kill
    failures = (step.failure for step in leaving.departures(child.entry, words.__contains__, None).gone)
    return next((f.event for f in failures if f and f.exception[0] == "SystemExit"), None)
