"""One program, interpreted and linked: the model that rules ask their questions of."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

from qlint.model.dangers import Dangers
from qlint.model.events import Actor, Bind, Change, Event, Op, Risk
from qlint.model.queues import Queue
from qlint.model.resolve import is_field
from qlint.model.values import Atom, External, Obj

Version = tuple[int, int]
E = TypeVar("E", bound=Event)
T = TypeVar("T")
Details = TypeVarTuple("Details")


@dataclass(frozen=True, eq=False)
class Model:
    actors: tuple[Actor, ...]
    ops: tuple[Op, ...]
    dangers: Dangers
    spent_budgets: tuple[Event, ...]  # where one ran out
    python: Version | None = None  # the oldest that the program is for
    queues: tuple[Queue, ...] = ()

    @cached_property
    def answers(self) -> dict[object, Any]:
        """What facts have worked out from it."""
        return {}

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
        """The queues that a member of the program has a hand in."""
        return [queue for queue in self.queues if _is_own(queue)]

    def calls_of(self, name: str) -> list[Risk]:
        """The calls of a library's function."""
        return self._library_calls.get(name, [])

    @cached_property
    def _library_calls(self) -> dict[str, list[Risk]]:
        found: dict[str, list[Risk]] = {}
        for call in self.events(Risk):
            for callee in call.callee:
                if isinstance(callee, External):
                    found.setdefault(callee.name, []).append(call)
        return found

    def changes_to(self, *targets: Atom) -> list[Change]:
        return [change for target in targets for change in self._changes.get(target, ())]

    @cached_property
    def _changes(self) -> dict[Atom, list[Change]]:
        found: dict[Atom, list[Change]] = {}
        for change in self.events(Change):
            for target in change.target:
                found.setdefault(target, []).append(change)
        return found

    @cached_property
    def flag_changes(self) -> list[Event]:
        binds = [bind for bind in self.events(Bind) if bind.slot.tests and is_field(bind.slot)]
        return [*binds, *(op for op in self.ops if op.method in ("set", "clear"))]


def model_fact(compute: Callable[[Model, *Details], T]) -> Callable[[Model, *Details], T]:
    """Remember the answer to a question about the whole model."""

    def remembered(model: Model, /, *details: *Details) -> T:
        if (key := (compute, *details)) not in model.answers:
            model.answers[key] = compute(model, *details)
        answer: T = model.answers[key]
        return answer

    return remembered


def _is_own(queue: Queue) -> bool:
    classes = queue.atom.cls.lineage if isinstance(queue.atom, Obj) and queue.atom.cls else []
    frames = (event.place.frame for event in (queue.made, *queue.all_ops) if event)
    return any(scope.namespace.is_member for scope in (*classes, *frames))
