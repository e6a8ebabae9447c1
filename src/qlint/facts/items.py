"""Supposes that a `get` returns one particular item, to see what the consumer then does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.model.conditions import MARKERS, VALUE, Given, Known
from qlint.model.events import Actor, Assume, Event, Op
from qlint.model.graph import tested_before
from qlint.model.paths import follow
from qlint.model.queues import Queue, fact
from qlint.model.resolve import contents, ingredients, resolve, taken_by
from qlint.model.scopes import Class
from qlint.model.values import (
    Atom,
    Const,
    Derived,
    External,
    Function,
    Obj,
    Unknown,
    Values,
)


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
    later = (assume for assume in later if assume.seq <= get.result.last_use)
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


def is_tested_before(put: Op) -> bool:
    """Whether a test of the item leads to the put, and so may have ruled out some of its values."""
    return not set(put.item).isdisjoint(tested_before(put))


@fact
def distinct(queue: Queue) -> list[Item]:
    """The items whose exact value is known, each with the puts that send it."""
    compared = {atom for get in queue.gets for test in tests(queue, get) for atom in test.against}
    found: dict[Values, list[Op]] = {}
    for put in queue.puts:
        values = sent(put)
        if len(values) == 1 and (values[0] in compared or _is_definite(values[0])):
            found.setdefault(values, []).append(put)
    mentioned = compared.union(*(_constants_tested_by(actor) for actor in queue.consumers))
    first_of_sort: dict[object, Values] = {}
    for values in list(found):
        twin = first_of_sort.setdefault(_sort_of(values[0], mentioned), values)
        if twin is not values:
            found[twin] += found.pop(values)
    ranked = sorted(found, key=lambda values: values[0] not in compared and values[0] != Const(None))
    return [Item(values, tuple(found[values])) for values in ranked]


def _constants_tested_by(actor: Actor) -> set[Atom]:
    tested = (atom for event in actor.events if isinstance(event, Assume) for atom in ingredients(event.test))
    return {
        atom for atom in contents(resolve(tuple(tested), items=False, imports=False), 1) if is_fixed(atom)
    }


def _sort_of(atom: Atom, mentioned: set[Atom], is_part: bool = False) -> object:
    """What no consumer's test can tell apart behaves alike."""
    if atom in mentioned:
        return atom
    if isinstance(atom, Const):
        is_number = isinstance(atom.value, int | float)
        limits = (other.value for other in mentioned if isinstance(other, Const)) if is_number else ()
        rank = sum(isinstance(limit, int | float) and limit < atom.value for limit in limits)  # type: ignore[operator]
        return type(atom.value), bool(atom.value), rank
    if not isinstance(atom, Obj):
        return Unknown if is_part and isinstance(atom, Unknown | Derived) else atom
    parts = () if is_part else enumerate(atom.items) if atom.items else atom.fields.items()
    return (
        atom.kind,
        atom.cls,
        *((key, frozenset(_sort_of(a, mentioned, True) for a in held)) for key, held in parts),
    )


def is_fixed(atom: Atom) -> bool:
    """A constant, an `object()` or an enum member, which carries no data of its own."""
    return isinstance(atom, Const) or (isinstance(atom, Obj) and atom.kind in ("object", "member"))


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


def are_all_tried(queue: Queue, get: Op) -> bool:
    """Whether `possible` holds the exact value of everything that can be put."""
    tried = {put for item in possible(queue, get) for put in item.puts}
    return bool(tried) and tried.issuperset(queue.puts) and not any(queue.gaps_hiding("put"))


def expected(queue: Queue, get: Op) -> list[Item]:
    """The values that the consumer looks out for, and no visible code sends."""
    wanted = [test.against for test in tests(queue, get) if test.is_whole and len(test.against) == 1]
    known = {item.values for item in distinct(queue)}
    unsent = [values for values in dict.fromkeys(wanted) if values not in known]
    unsent.sort(key=lambda values: isinstance(values[0], Const) and values[0].value is not None)
    return [Item(values, ()) for values in unsent]


def supposing(queue: Queue, get: Op, item: Item = DATA) -> Known:
    return {(get.result, VALUE): Given(item.values), MARKERS: _markers(queue)}


def comes_from(values: Values, get: Op) -> bool:
    return any(taken_by(atom) is get for atom in ingredients((*values, *resolve(values, items=False))))


def leads_to(queue: Queue, get: Op, target: Event, *barriers: str) -> bool:
    """Whether ordinary data can take the consumer to `target` before it calls one of these methods."""
    steps = follow(get, lambda event: event is target or queue.does(event, *barriers), supposing(queue, get))
    return any(step.event is target for step in steps)


def are_constants(values: Values) -> bool:
    return all(isinstance(atom, Const) for atom in values)


def is_counter(values: Values) -> bool:
    """Whether it is a number that the program steps, by `n += 1` or by `n = n + 1`."""
    return any(isinstance(atom, Derived) and _is_a_step(atom) for atom in values)


def _is_a_step(formula: Derived) -> bool:
    if formula.operator not in ("+", "-"):
        return formula.operator == "updated"
    return any(
        isinstance(slot, Unknown) and slot.parent and formula in slot.parent.stored(slot.key)
        for slot in ingredients(formula.operands[0])
    )
