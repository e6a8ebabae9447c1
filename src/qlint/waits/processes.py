"""Waits for what only a child process sends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Event, Op, Risk
from qlint.model.graph import tested_before
from qlint.model.model import Model
from qlint.model.order import is_started_by, precedes
from qlint.model.queues import Queue
from qlint.model.resolve import contents
from qlint.model.values import Atom, Unknown
from qlint.waits import leaving, replies, table
from qlint.waits.table import Kind, Wait


class DeadChild(NamedTuple):
    get: Op
    on: Atom
    queue: Queue | None
    child: Actor
    end: Event | None  # where it is seen to exit, or to be killed

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.FAILURE) | doubt(Doubt.HARM, unless=self.end)


def waits_on_children(model: Model) -> Iterator[DeadChild]:
    for wait in table.of_kind(model, Kind.ITEM, Kind.ANSWER):
        get, queue, children = wait.op, wait.queue, wait.releasers
        if (queue and not queue.type.crosses_processes) or workers.is_left_behind(get.actor):
            continue
        are_own = all(child.kind == "process" and is_started_by(child, get.actor) for child in children)
        if children and are_own and not _is_vouched_for(wait):
            found = [DeadChild(get, wait.on, queue, child, _silent_end(wait, child)) for child in children]
            yield next((dead for dead in found if dead.end), found[0])


def _is_vouched_for(wait: Wait) -> bool:
    """Whether the parent first sees that an item is there, or how the child has fared."""
    get, children, probes = wait.op, wait.releasers, wait.queue.probes if wait.queue else []
    handles = {child.handle for child in children}

    def tells(atom: Unknown) -> bool:
        call = atom.origin
        is_asked = isinstance(call, Op) and (call in probes or not handles.isdisjoint(call.targets))
        is_selected = isinstance(call, Risk) and any(
            getattr(given, "parent", None) in handles for given in contents(call.arguments.atoms(), 1)
        )
        return is_asked or is_selected or atom.parent in handles

    tested = tested_before(get)
    results = (op for child in children if child.pool for op in child.waits if op.method != "join")
    return any(isinstance(a, Unknown) and tells(a) for a in tested) or any(op.seq < get.seq for op in results)


def _silent_end(wait: Wait, child: Actor) -> Event | None:
    words = (wait.queue and replies.end_markers(wait.queue).puts) or wait.releases
    for kill in child.cancels:
        if not any(precedes(earlier, kill) for earlier in (wait.op, *words)):
            return kill
    failures = (step.failure for step in leaving.departures(child.entry, words.__contains__, None).gone)
    return next((f.event for f in failures if f and f.exception[0] == "SystemExit"), None)
