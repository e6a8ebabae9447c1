"""Cycles through several locks: each actor holds the one that the next one wants."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from qlint.facts import items, workers
from qlint.model.conditions import ORDERINGS
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op
from qlint.model.graph import events_between, guards
from qlint.model.locks import is_for_tasks
from qlint.model.model import Model
from qlint.model.values import Derived, Obj
from qlint.syntax.nodes import Node
from qlint.waits.lock_cycles import Nesting, can_meet, leads_to, nestings

# By the lock that is held and the one that is wanted: the different ways in which that comes about.
_Orders = dict[Obj, dict[Obj, dict[object, Nesting]]]


class Cycle(NamedTuple):
    parties: list[Nesting]  # each wants the lock that the next one holds

    @property
    def doubts(self) -> Doubts:
        first, *others = waits = [party.inner for party in self.parties]
        is_plain = all(other.actor is not first.actor or first.actor.is_spawned for other in others)
        return doubt(Doubt.TIMING).union(
            doubt(Doubt.RECORD, unless=is_plain and not any(map(_is_in_constructor, waits))),
            *(workers.doubts_of_meeting(first, other) for other in others),
        )


def _is_in_constructor(op: Op) -> bool:
    return any(frame.function and frame.function.node.name == "__init__" for frame in op.place.frame.stack())


def cycles(model: Model) -> Iterator[Cycle]:
    orders: _Orders = {}
    for nesting in nestings(model):
        if nesting.wanted not in nesting.inner.locks:
            way = (nesting.inner.actor, nesting.outer.node, *nesting.inner.locks)
            orders.setdefault(nesting.held, {}).setdefault(nesting.wanted, {}).setdefault(way, nesting)
    for oldest in orders:
        for locks in _rings(orders, oldest):
            if parties := _deadlock([orders[held][wanted].values() for held, wanted in pairwise(locks)]):
                first = min(range(len(parties)), key=lambda index: parties[index].inner.span)
                yield Cycle(parties[first:] + parties[:first])


def _rings(orders: _Orders, oldest: Obj) -> Iterator[list[Obj]]:
    """For each later lock under which `oldest` is wanted, the shortest way round. It starts with that one."""
    routes, seen = [[oldest]], {oldest}
    for route in routes:
        for wanted in orders.get(route[-1], ()):
            if wanted is oldest:
                yield [route[-1], *route]
            elif wanted not in seen and wanted.born > oldest.born:
                seen.add(wanted)
                routes.append([*route, wanted])


def _deadlock(choices: list[Collection[Nesting]]) -> list[Nesting]:
    """One from each, which can all be under way at once."""
    for first in choices[0]:
        parties = [first]
        for ways in choices[1:]:
            if not (joiner := next((way for way in ways if _can_join(parties, way)), None)):
                break
            parties.append(joiner)
        if len(parties) == len(choices) and leads_to(first.outer, first.inner):
            return parties
    return []


def _can_join(parties: list[Nesting], new: Nesting) -> bool:
    if not all(
        can_meet(old.inner, new.inner, old.held) and not _rankings(old) & _rankings(new) for old in parties
    ):
        return False
    is_at_once = is_for_tasks(parties[0].held) and not any(map(_pauses_between, (*parties, new)))
    return not is_at_once and leads_to(new.outer, new.inner)


def _rankings(nesting: Nesting) -> set[Node]:
    """The comparisons, such as `id(a) < id(b)`, that choose which lock it takes first."""
    tests = (test for test in guards(nesting.outer) if test.place.frame is nesting.outer.place.frame)
    return {
        test.node
        for test in tests
        for atom in test.test
        if isinstance(atom, Derived) and atom.operator in ORDERINGS
        if not any(map(items.are_constants, atom.operands))
    }


def _pauses_between(nesting: Nesting) -> bool:
    between = events_between(nesting.inner.actor, nesting.outer.seq + 1, nesting.inner.seq)
    return any(event.suspends for event in between)
