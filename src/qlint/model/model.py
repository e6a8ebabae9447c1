"""One program, interpreted and linked: the model that rules ask their questions of."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from qlint import library
from qlint.interpret import entries
from qlint.interpret.run import Run
from qlint.interpret.summaries import Dangers
from qlint.model.conditions import question
from qlint.model.events import Actor, Assume, Bind, Change, Event, Op
from qlint.model.gaps import gaps_of, unmatched
from qlint.model.paths import handlers_above
from qlint.model.queues import Queue, patience
from qlint.model.resolve import contents, ingredients, is_field, resolve
from qlint.model.scopes import Scope, Sources
from qlint.model.values import ELEMENT, GROUPS, Atom, Obj, Unknown, Values, objects

E = TypeVar("E", bound=Event)
_WAITS = ("join", "result", "exception", "get", "wait", "shutdown")
_CANCELS = ("cancel", "terminate", "kill")


class Model:
    def __init__(
        self,
        sources: Sources,
        focus: str,
        program: str | None,
        members: Mapping[str, frozenset[str]],
        queue_types: Mapping[str, str],
    ) -> None:
        """`members` are the modules to interpret, each with the hot names that it imports."""
        run = Run(sources, focus, queue_types)
        run.imported_names.update((path, names) for path, names in members.items() if path != focus)
        entries.interpret(run, program, list(members))
        self.focus, self.actors, self.ops = focus, list(run.actors), list(run.ops)
        self.dangers = Dangers(run)
        for op in self.ops:
            op.targets = resolve(op.receiver, imports=op.method in ("put", "get", "task_done"))
            op.actor.ops.append(op)
        self.queues = self._link_queues(run.queues)
        self._link_workers()
        self._link_signals()
        self._count_tests()

    def events(self, kind: type[E]) -> Iterator[E]:
        return iter(self._by_kind.get(kind, ()))

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        found: dict[type, list[Any]] = {}
        for actor in self.actors:
            for event in actor.events:
                found.setdefault(type(event), []).append(event)
        return found

    @cached_property
    def own_queues(self) -> list[Queue]:
        """The queues that the file being linted has a hand in."""
        return [queue for queue in self.queues if self._is_own(queue)]

    def _is_own(self, queue: Queue) -> bool:
        classes = queue.atom.cls.lineage if isinstance(queue.atom, Obj) and queue.atom.cls else []
        is_defined_here = any(cls.namespace.path == self.focus for cls in classes)
        return is_defined_here or any(self._is_near(event) for event in (queue.made, *queue.all_ops) if event)

    def loose_ends(self) -> frozenset[str]:
        """The names through which other modules can reach this file's queues, or hand it theirs."""
        names: set[str] = set()
        for queue in self.own_queues:
            if home := queue.public_home:
                names.add(home.name if isinstance(home.parent, Scope) else f".{home.name}")
        for op in self.ops:
            is_queue_like = op.queues or op.method == "put" or (op.method == "get" and op.own_loops)
            for target in op.targets if is_queue_like and op.module.path == self.focus else ():
                root = target.root if isinstance(target, Unknown) else None
                if isinstance(root, Unknown) and root.is_parameter:
                    names.add(root.supplied_through)
                elif isinstance(root, Obj) and root.imagined and root.cls:
                    names.add(root.cls.name)
        for actor in self.actors:
            if objects(contents(actor.returned, 1), "queue") and actor.events:
                names.add(getattr(actor.entry.node, "name", ""))
        return frozenset(name for name in names if name)

    def changes_to(self, *targets: Atom) -> list[Change]:
        return [change for target in targets for change in self._changes.get(target, ())]

    @cached_property
    def _changes(self) -> dict[Atom, list[Change]]:
        found: dict[Atom, list[Change]] = {}
        for change in self.events(Change):
            for target in change.target:
                found.setdefault(target, []).append(change)
        return found

    def is_in_file(self, event: Event) -> bool:
        """Only there can a finding be. Asking first spares a costly question about another file's code."""
        return event.place.frame.namespace.path == self.focus

    def _is_near(self, event: Event) -> bool:
        frames = (
            *event.place.frame.stack(),
            *(a.start.place.frame for a in event.actor.ancestry() if a.start),
        )
        return any(frame.namespace.path == self.focus for frame in frames)

    @cached_property
    def flag_changes(self) -> list[Event]:
        binds = [bind for bind in self.events(Bind) if bind.slot.tests and is_field(bind.slot)]
        return [*binds, *(op for op in self.ops if op.method in ("set", "clear"))]

    def _link_queues(self, made: Sequence[Obj]) -> list[Queue]:
        uses: dict[Obj | Unknown, list[Op]] = {queue: [] for queue in made}
        for op in self.ops:
            for target in op.targets:
                if isinstance(target, Unknown) or (isinstance(target, Obj) and target.kind == "queue"):
                    uses.setdefault(target, []).append(op)
        strays = unmatched(uses)
        queues = [
            Queue(self, atom, ops, tuple(gaps_of(atom, ops, strays)))
            for atom, ops in uses.items()
            if _is_queue(atom, ops)
        ]
        alike: dict[object, Queue] = {}
        for queue in queues:
            # Queues that take turns in one variable are used alike, so one's answers serve for all.
            queue.facts = alike.setdefault((queue.type, queue.is_unbounded, *queue.all_ops), queue).facts
            for op in queue.all_ops:
                op.queues += (queue,)
        for queue in queues:
            for op in queue.all_ops:
                if op.method in ("get", "put"):
                    op.failures = tuple(dict.fromkeys(op.failures + queue.failures(op)))
            for ack in queue.acks:
                ack.releases = [*ack.releases, *queue.joins]
        return queues

    def _link_workers(self) -> None:
        for op in self.ops:
            is_wait = op.method in _WAITS and not (op.method == "shutdown" and _does_not_wait(op))
            if not op.queues and (is_wait or op.method in _CANCELS):
                for actor in _actors_behind(op.targets):
                    if actor is not op.actor:
                        (actor.waits if is_wait else actor.cancels).append(op)

    def _link_signals(self) -> None:
        waits: dict[Atom, list[Op]] = {}
        for op in self.ops:
            if op.method == "wait" and patience(op) == "forever" and not op.own_loops:
                for target in op.targets:
                    waits.setdefault(target, []).append(op)
        for op in self.ops:
            if op.method == "set":
                op.releases = [wait for target in op.targets for wait in waits.get(target, ())]

    def _count_tests(self) -> None:
        """Mark the variables that branches depend on, and for how long. A path remembers only those."""
        binds: dict[Unknown, list[Bind]] = {}
        for bind in self.events(Bind):
            binds.setdefault(bind.slot, []).append(bind)
        pending: list[tuple[Values, Event]] = [(a.test, a) for a in self.events(Assume) if a.holds]
        asked = Counter(found[0] for test, _ in pending if (found := question(test)))
        for (subject, what), times in asked.items():
            if times > 1:
                subject.asked_twice |= {what}
        for values, use in pending:
            for atom in set(ingredients(values)):
                while isinstance(atom, Unknown):
                    # A loop that began after it was made can come back to this use.
                    end = next((loop.end for loop in use.own_loops if loop.head.seq > atom.born), use.seq + 1)
                    atom.horizon = max(atom.horizon, end) if atom.tests else end
                    atom.tests += 1
                    pending += ((bind.values, use) for bind in binds.pop(atom, ()))
                    atom = atom.parent  # type: ignore[assignment]


def _is_queue(atom: Obj | Unknown, ops: list[Op]) -> bool:
    """An unknown object is a queue if it is used as only a queue is."""
    if isinstance(atom, Obj) or atom.declared:
        return True
    if any(op.method in ("get", "put") and _expects_empty_or_full(op) for op in ops):
        return True
    spellings = {op.spelling for op in ops}
    return (
        bool(spellings & library.ONLY_QUEUES_HAVE)
        or {"empty", "get"} <= spellings
        or {"full", "put"} <= spellings
    )


def _expects_empty_or_full(op: Op) -> bool:
    handlers = next(handlers_above(op), ())
    is_timed = "timeout" in op.arguments.keywords or "block" in op.arguments.keywords
    return is_timed and ("queue.Empty" if op.method == "get" else "queue.Full") in handlers


def _does_not_wait(shutdown: Op) -> bool:
    return any(getattr(atom, "value", True) is False for atom in shutdown.arguments.get(0, "wait"))


def _actors_behind(targets: Values) -> list[Actor]:
    handles = objects(targets)
    for handle in handles:
        if handle.kind in GROUPS:
            handles += [held for held in objects(resolve(handle.stored(ELEMENT))) if held not in handles]
    return list(dict.fromkeys(handle.actor for handle in handles if handle.actor))
