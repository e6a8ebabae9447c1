"""Supposes that a `get` returns one particular item, to see what the consumer then does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.model.conditions import MARKERS, VALUE, Given, Known
from qlint.model.events import Assume, Op
from qlint.model.paths import guards
from qlint.model.queues import Queue, fact
from qlint.model.resolve import ingredients, resolve, taken_by
from qlint.model.scopes import Class
from qlint.model.values import Atom, Const, Derived, External, Function, Obj, Unknown, Values, const, objects

_MAX_ITEMS = 16


class Item(NamedTuple):
    values: Values
    puts: tuple[Op, ...]  # none for ordinary data, or for a value that only the consumer's tests mention


class Test(NamedTuple):
    """A branch on a taken item."""

    assume: Assume
    is_truth: bool  # `if item`, as opposed to a comparison
    is_whole: bool  # of the item itself, not of a part
    against: Values = ()


@fact
def tests(queue: Queue, get: Op) -> list[Test]:
    if not get.result.tests:
        return []
    later = (event for event in get.actor.events if isinstance(event, Assume) and event.holds)
    later = (assume for assume in later if assume.seq <= get.result.horizon)
    return [test for assume in later for test in _tests(assume, assume.test, get)]


def _tests(assume: Assume, values: Values, get: Op, depth: int = 0) -> Iterator[Test]:
    for atom in _through_variables(values) if depth < 3 else ():
        if taken_by(atom) is get:
            yield Test(assume, True, atom is get.result)
        elif isinstance(atom, Derived) and atom.operator in ("not", "and", "or"):
            for operand in atom.operands:
                yield from _tests(assume, operand, get, depth + 1)
        elif isinstance(atom, Derived) and atom.operator in ("is", "=="):
            for subject, other in (atom.operands, atom.operands[::-1]):
                parts = [part for part in _through_variables(subject) if taken_by(part) is get]
                if parts:
                    yield Test(assume, False, get.result in parts, resolve(other, items=False))


def _through_variables(values: Values) -> Values:
    return (*values, *resolve(values, items=False, imports=False)) if len(values) > 1 else values


def sent(put: Op) -> Values:
    return resolve(put.item, items=False)


@fact
def distinct(queue: Queue) -> list[Item]:
    """The items whose exact value is in sight, each with the puts that send it."""
    compared = {atom for get in queue.gets for test in tests(queue, get) for atom in test.against}
    found: dict[Values, list[Op]] = {}
    for put in queue.puts:
        values = sent(put)
        if len(values) == 1 and (values[0] in compared or _is_definite(values[0])):
            found.setdefault(values, []).append(put)
    # One put reached in several ways makes several objects, and they all behave alike.
    first_at: dict[object, Values] = {}
    for values in list(found):
        twin = first_at.setdefault(getattr(getattr(values[0], "made", None), "node", values), values)
        if twin is not values and values[0] not in compared and _shape(twin[0]) == _shape(values[0]):
            found[twin] += found.pop(values)
    ranked = sorted(found, key=lambda values: values[0] not in compared and values[0] != Const(None))
    return [Item(values, tuple(found[values])) for values in ranked[:_MAX_ITEMS]]


def _shape(atom: Atom) -> object:
    parts = (atom.items or list(atom.fields.values())) if isinstance(atom, Obj) else []
    return [
        [a for a in part if isinstance(a, Const) or getattr(a, "kind", "") in ("object", "member")]
        for part in parts
    ]


def _is_definite(atom: Atom) -> bool:
    is_number = isinstance(atom, Obj) and atom.kind in ("index", "ticket")
    return isinstance(atom, Const | Obj | Class | Function | External) and not is_number


@fact
def _markers(queue: Queue) -> frozenset[Atom]:
    whole = [atom for item in distinct(queue) for atom in item.values]
    parts = [
        held
        for atom in whole
        if isinstance(atom, Obj)
        for held in (*(atom.items or ()), *atom.fields.values())
    ]
    return frozenset(
        whole + [held[0] for held in parts if len(held) == 1 and not isinstance(held[0], Unknown)]
    )


DATA = Item((Unknown(0),), ())


def possible(queue: Queue, get: Op) -> list[Item]:
    """The items that can make this consumer behave differently."""
    return [DATA, *distinct(queue)] if get.result.tests else [DATA]


def expected(queue: Queue, get: Op) -> list[Item]:
    """The values that the consumer looks out for, and no visible code sends."""
    wanted = [test.against for test in tests(queue, get) if test.is_whole and len(test.against) == 1]
    known = {item.values for item in distinct(queue)}
    return [Item(values, ()) for values in dict.fromkeys(wanted) if values not in known]


def supposing(queue: Queue, get: Op, item: Item = DATA) -> Known:
    return {(get.result, VALUE): Given(item.values), MARKERS: _markers(queue)}


def comes_from(values: Values, get: Op) -> bool:
    return any(taken_by(atom) is get for atom in ingredients((*values, *resolve(values, items=False))))


def loses_identity(test: Test) -> bool:
    """Whether the test is against an object that no pickled copy can equal."""
    marker = test.against[0]
    if not isinstance(marker, Obj) or marker.kind == "member":
        return False
    is_by_identity = any(isinstance(a, Derived) and a.operator == "is" for a in ingredients(test.assume.test))
    is_custom = marker.cls and (marker.cls.stored("__reduce__") or marker.cls.stored("__new__"))
    compares = (
        bool(marker.cls and (marker.cls.stored("__eq__") or marker.cls.decorators))
        or marker.items is not None
    )
    return not is_custom and (is_by_identity or not compares)


def may_be_falsy(queue: Queue, put: Op, only_none: bool) -> Const | None:
    """A false value that is among the ordinary items of this put."""
    is_passed_on = any(map(taken_by, sent(put)))
    for atom in () if is_passed_on else queue.world.dangers.returned(put.item):
        if isinstance(atom, Const) and not atom.value and (atom.value is None or not only_none):
            # A None that a test has ruled out, or that only initialised the variable, is never put.
            is_excluded = any(set(ingredients(guard.test)) & set(put.item) for guard in guards(put))
            if not is_excluded and (
                atom.value is not None or put.own_loops or isinstance(put.item[0], Const)
            ):
                return atom
        starts = [
            r.arguments.positional for loop in put.loops for r in objects(resolve(loop.iterable), "range")
        ]
        is_index = isinstance(atom, Obj) and atom.kind == "index" and not only_none
        if is_index and starts and (len(starts[-1]) == 1 or starts[-1][0] == const(0)):
            return Const(0)
    return None
