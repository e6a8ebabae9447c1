"""Sentinels that a test fails to know, and items that it takes for one."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import classes, items, stopping
from qlint.facts.items import Item, Test
from qlint.model.events import Op
from qlint.model.queues import Queue
from qlint.model.resolve import ingredients, resolve, taken_by
from qlint.model.values import CONTAINERS, NONE, Const, Derived, Obj, const, objects


class Lookalike(NamedTuple):
    put: Op
    value: object


def copied_sentinel(queue: Queue, test: Test) -> Op | None:
    """The put of the sentinel that `test` looks for, if only a copy arrives and the test cannot match it."""
    if not queue.type.crosses_processes:
        return None
    put = next((put for put in stopping.shutdown(queue).puts if items.sent(put) == test.against), None)
    return put if put and _loses_identity(test) else None


def _loses_identity(test: Test) -> bool:
    """Whether the test is against an object that no pickled copy can equal."""
    marker = test.against[0]
    if (
        not isinstance(marker, Obj)
        or marker.kind == "member"
        or classes.defines(marker, "__reduce__", "__new__")
    ):
        return False
    is_by_identity = any(isinstance(a, Derived) and a.operator == "is" for a in ingredients(test.assume.test))
    has_equality = classes.defines(marker, "__eq__") or bool(marker.cls and marker.cls.decorators)
    return is_by_identity or not (has_equality or marker.kind in CONTAINERS)


def lookalike(queue: Queue, get: Op, test: Test) -> Lookalike | None:
    """A real item that this test of truth, or for None, stops the consumer on."""
    if not test.is_whole or not (test.is_truth or test.against == NONE):
        return None
    for put in _puts_of_real_items(queue, test):
        falsy = _falsy_item(queue, put, only_none=not test.is_truth)
        if falsy and stopping.stops_on(queue, get, Item((falsy,), (put,))):
            return Lookalike(put, falsy.value)
    return None


def _puts_of_real_items(queue: Queue, test: Test) -> list[Op]:
    """Where the sentinel has a put of its own, the same value sent by a put of data is an item."""
    sentinels, data = stopping.shutdown(queue).puts, stopping.data_puts(queue)
    mixed = [put for put in sentinels if any(other.node is put.node for other in data)]
    has_own_put = len({put.node for put in sentinels}) > 1
    return mixed if mixed and has_own_put and items.sent(mixed[0]) == test.against else data


def _falsy_item(queue: Queue, put: Op, only_none: bool) -> Const | None:
    """A false value that is among the ordinary items of this put."""
    is_passed_on = any(map(taken_by, items.sent(put)))
    for atom in () if is_passed_on else queue.model.dangers.returned(put.item):
        if isinstance(atom, Const):
            is_false = atom.value is None if only_none else not atom.value
            if is_false and _is_really_put(put, atom):
                return atom
        elif (
            isinstance(atom, Obj) and atom.kind == "index" and not only_none and _counts_from_zero(put, atom)
        ):
            return Const(0)
    return None


def _is_really_put(put: Op, value: Const) -> bool:
    """A value that a test has ruled out, or a None that only initialised the variable, is never put."""
    is_initial = value.value is None and not put.own_loops and not isinstance(put.item[0], Const)
    return not items.is_tested_before(put) and not is_initial


def _counts_from_zero(put: Op, index: Obj) -> bool:
    if start := index.arguments.get(0):  # of `enumerate()`
        return start == const(0)
    ranges = [made for loop in put.loops for made in objects(resolve(loop.iterable), "range")]
    bounds = ranges[-1].arguments.positional if ranges else ()
    return len(bounds) == 1 or bounds[:1] == (const(0),)
