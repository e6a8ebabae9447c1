"""Reads the producers, queues and workers off the model, as boxes and arrows."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from qlint.analysis.identities import Identities
from qlint.analysis.results import with_model
from qlint.analysis.session import Session
from qlint.facts import items, stopping
from qlint.findings import Finding, Span
from qlint.model.counts import ONE, times
from qlint.model.events import Actor, Event, Op
from qlint.model.model import Model
from qlint.model.queues import Queue
from qlint.model.scopes import Class
from qlint.model.values import Const, Function
from qlint.slicing.programs import Program

_LONGEST_VALUE = 30
_OTHERS = {"main": "top level", "caller": "called from outside", "callback": "callback"}


@dataclass
class Box:
    is_queue: bool
    name: str
    details: list[str]
    span: Span
    findings: list[Finding] = field(default_factory=list)
    uses: set[Span] = field(default_factory=set)  # of a queue
    is_stranger: bool = False  # a queue that unread code made


@dataclass
class Arrow:
    source: Hashable
    target: Hashable
    kind: str  # "item", "sentinel" or "wait"
    label: str
    findings: list[Finding] = field(default_factory=list)


class Diagram:
    """Boxes are known by their place in the code, so what several files see is drawn once."""

    def __init__(self) -> None:
        self.boxes: dict[Hashable, Box] = {}
        self.arrows: dict[Hashable, Arrow] = {}
        self._drawn: dict[Program, bool] = {}  # and whether it turned out to use a queue
        self._identities = Identities()
        self._marks: dict[Span, list[list[Finding]]] = {}  # where a finding at each place is shown

    def add_file(self, session: Session, path: str, own_rows: Mapping[str, str]) -> None:
        is_conclusive = False
        for program in session.programs(path, own_rows):
            if program.is_fallback and is_conclusive:
                continue
            if program not in self._drawn:
                self._drawn[program] = with_model(session.modules(own_rows), program, self._add_model, {})
            is_conclusive |= self._drawn[program]

    def mark(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            span = finding.span
            first, last = span.lines_in_text
            place = Span(span.path, first, span.column, last, span.end_column)
            for shown in self._marks.get(place, ()):
                if finding not in shown:
                    shown.append(finding)

    def fold_strangers(self) -> None:
        """A function that is also analysed by itself sees a queue that is already drawn as a stranger."""
        queues = {key: box for key, box in self.boxes.items() if box.is_queue}
        kept = {key: box for key, box in queues.items() if not box.is_stranger}
        strangers = (key for key, box in queues.items() if box.is_stranger)
        for key in sorted(strangers, key=lambda key: -len(queues[key].uses)):
            uses = queues[key].uses
            alike = [other for other, box in kept.items() if box.uses & uses]
            if uses <= set[Span]().union(*(kept[other].uses for other in alike)):
                continue
            alike = alike or [other for other, box in kept.items() if _is_attribute(queues[key], box)]
            if len(alike) == 1:
                self._redirect(key, alike[0])
            else:
                kept[key] = queues[key]
        self.keep(kept)

    def keep(self, queues: Collection[Hashable]) -> None:
        """Only these queues, and whoever uses them."""
        self.arrows = {k: a for k, a in self.arrows.items() if a.source in queues or a.target in queues}
        ends = {end for arrow in self.arrows.values() for end in (arrow.source, arrow.target)}
        self.boxes = {key: box for key, box in self.boxes.items() if key in ends or key in queues}

    def _redirect(self, old: Hashable, new: Hashable) -> None:
        self.boxes[new].uses |= self.boxes[old].uses
        for arrow in [arrow for arrow in self.arrows.values() if old in (arrow.source, arrow.target)]:
            source, target = (new if end == old else end for end in (arrow.source, arrow.target))
            moved = Arrow(source, target, arrow.kind, arrow.label)
            self.arrows.setdefault((source, target, arrow.kind), moved).findings += arrow.findings

    def _add_model(self, model: Model) -> bool:
        drawn: dict[Actor, Hashable] = {}
        for queue, key in self._identities.of_queues(model.own_queues):
            drawn |= self._add_queue(queue, key)
        for actor, key in drawn.items():
            for event in actor.events:
                self._marks.setdefault(event.span, [self.boxes[key].findings])
        return bool(model.actors)

    def _add_queue(self, queue: Queue, key: Hashable) -> dict[Actor, Hashable]:
        first = queue.made or queue.all_ops[0]
        size = (
            "unbounded" if queue.is_unbounded else f"maxsize {queue.bound}" if queue.bound else "size unknown"
        )
        kind = queue.type.name if queue.made else "made elsewhere"
        box = self.boxes.setdefault(key, Box(True, queue.name, [kind, _plain(size)], first.span))
        box.is_stranger = not queue.made
        box.uses.update(op.span for op in queue.all_ops)
        if queue.made:
            self._show_at(queue.made, box.findings)

        sentinels = stopping.shutdown(queue).puts
        actors = {op.actor: self._add_actor(op, queue) for op in (*queue.puts, *queue.gets, *queue.joins)}
        for put in queue.puts:
            if put in sentinels:
                self._add_arrow(actors[put.actor], key, "sentinel", _sentinels(queue, put, sentinels), put)
            else:
                self._add_arrow(actors[put.actor], key, "item", "put", put)
        for get in queue.gets:
            acks = [ack for ack in queue.acks if ack.actor is get.actor]
            self._add_arrow(key, actors[get.actor], "item", "get, task_done" if acks else "get", get, *acks)
        for join in queue.joins:
            self._add_arrow(actors[join.actor], key, "wait", "join", join)
        return actors

    def _add_actor(self, op: Op, queue: Queue) -> Hashable:
        actor = op.actor
        functions = [frame.function for frame in op.place.frame.stack() if frame.function]
        made = actor.handle.made if actor.handle and actor.is_spawned else actor.entry
        if actor.kind == "main":
            name, span = "main", Span(made.module.path, 0, 0, 0, 0)
        else:
            name, span = _full_name(functions[-1]) if functions else actor.kind, made.span
        key = self._identities.of_actor(made, (span, name))
        box = self.boxes.setdefault(key, Box(False, name, [_OTHERS.get(actor.kind, f"1 {actor.kind}")], span))
        # Workers with a queue each may also share one, and that count tells more.
        if actor.is_spawned and (count := queue.count([actor])) != ONE:
            box.details = [_plain(f"{count} {'processes' if actor.kind == 'process' else actor.kind + 's'}")]
        return key

    def _add_arrow(self, source: Hashable, target: Hashable, kind: str, label: str, *ops: Op) -> None:
        arrow = self.arrows.setdefault((source, target, kind), Arrow(source, target, kind, label))
        for op in ops:
            self._show_at(op, arrow.findings)

    def _show_at(self, event: Event, findings: list[Finding]) -> None:
        self._marks.setdefault(event.span, []).append(findings)


def _is_attribute(stranger: Box, queue: Box) -> bool:
    """As `app.jobs` is for the `self.jobs` that some class makes. Every class has a `self` of its own."""
    owner, _, attribute = stranger.name.rpartition(".")
    return owner not in ("", "self") and not queue.is_stranger and queue.name.endswith(f".{attribute}")


def _full_name(function: Function) -> str:
    owner = function.parent
    return f"{owner.name}.{function.node.name}" if isinstance(owner, Class) else function.node.name


def _sentinels(queue: Queue, put: Op, sentinels: list[Op]) -> str:
    own = [other for other in sentinels if other.actor is put.actor]
    count = sum((times(other, queue.atom) for other in own[1:]), times(own[0], queue.atom))
    atom = items.sent(put)[0]
    name = getattr(atom, "name", "")
    if isinstance(atom, Const):
        name = f"'{atom.value}'" if isinstance(atom.value, str) else repr(atom.value)
    return _plain(f"{count:sentinel}") + (f": {name[:_LONGEST_VALUE]}" if name else "")


def _plain(text: str) -> str:
    """A count that is a formula comes in the backticks of a message."""
    return text.replace("`", "")
