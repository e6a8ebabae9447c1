"""Decides tests: true, false, or None where it cannot be told."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from qlint import library
from qlint.model.events import Op
from qlint.model.resolve import is_field, project, resolve
from qlint.model.scopes import Class, Scope
from qlint.model.values import (
    CONTAINERS,
    NONE,
    Atom,
    Const,
    Derived,
    External,
    Function,
    Obj,
    Partial,
    Traced,
    Unknown,
    Values,
    objects,
)

# What a path has learned: (subject, VALUE) gives its values, and (subject, some test) how that came out.
Known = dict[tuple[Atom, object], Any]
VALUE, IS_SET = "value", "is set"
IS_NONE = ("is", NONE)
MARKERS = (Atom(), "markers")  # the values that are put on the queue as signals
UNDER_LOCK = (Atom(), "under lock")  # no other actor changes a field while this path lasts
ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_NUMBERS = ("index", "ticket")


class Given(tuple[Atom, ...]):
    """Values that a question supposes: "if the item were this". An unknown one is ordinary data."""


def evident(values: Values) -> bool | None:
    """The outcome of a test that is the same whatever else the program turns out to do."""
    if len(values) == 1 and type(values[0]) is Unknown:
        return None
    return Judge({}, is_early=True).truth(values)


def _agree(answers: Iterable[bool | None]) -> bool | None:
    agreed = None
    for answer in answers:
        if answer is None or (agreed is not None and answer is not agreed):
            return None
        agreed = answer
    return agreed


def _some(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return True if True in found else None if None in found else False


def _negate(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


class Judge:
    def __init__(self, known: Known, is_early: bool = False) -> None:
        self.known, self.is_early = known, is_early
        self._depth = 0

    def narrow(self, values: Values) -> Values:
        if isinstance(values, Given):
            return values
        slot = values.slot if isinstance(values, Traced) else None
        if slot and (self.is_early or is_field(slot) or (slot, VALUE) in self.known):
            return self._narrow(slot)
        if len(values) == 1:
            return self._narrow(values[0])
        return tuple(found for atom in values for found in self._narrow(atom))

    def _narrow(self, atom: Atom) -> Values:
        if not isinstance(atom, Unknown) or self.is_early:
            return (atom,)
        bound: Values | None = self.known.get((atom, VALUE))
        if bound is not None:
            return bound
        if isinstance(atom.parent, Unknown) and isinstance(base := self._narrow(atom.parent), Given):
            return Given(resolve(project(base, atom.key), items=False) or (atom,))
        return settled(atom) if atom.parent else (atom,)

    def truth(self, values: Values) -> bool | None:
        subject = _subject(values)
        if subject and (subject, bool) in self.known:
            return bool(self.known[subject, bool])
        if subject and self.known.get((subject, IS_NONE)):
            return False
        if self._depth > 5:
            return None
        self._depth += 1
        narrowed = self.narrow(values)
        answer = _agree(self._truth(atom, isinstance(narrowed, Given)) for atom in narrowed)
        if answer is None and isinstance(narrowed, Given) and Const(None) in values:
            answer = True  # `item = None` ... `if item:` asks whether one was taken
        self._depth -= 1
        return answer

    def _truth(self, atom: Atom, is_given: bool) -> bool | None:
        if isinstance(atom, Const):
            return bool(atom.value)
        if isinstance(atom, Derived):
            return self._formula(atom)
        if isinstance(atom, Unknown):
            origin = atom.origin
            if isinstance(origin, Op) and origin.method in ("is_set", "wait"):
                return next(
                    (self.known[t, IS_SET] for t in origin.targets if (t, IS_SET) in self.known), None
                )
            return True if is_given and self._is_marker(Const(None), atom) else None
        if isinstance(atom, Obj):
            if atom.kind == "tuple" and atom.items is not None:
                return bool(atom.items)
            has_size = atom.kind in (*CONTAINERS, *_NUMBERS, "range", "arguments", "member", "ready")
            is_judged = atom.cls is not None and bool(
                atom.cls.stored("__len__")
                or atom.cls.stored("__bool__")
                or (atom.kind == "instance" and atom.cls.foreign_bases)
            )
            return None if has_size or is_judged or (atom.kind == "queue" and self.is_early) else True
        return True if isinstance(atom, Function | Class | Partial) else None

    def _formula(self, formula: Derived) -> bool | None:
        name, operands = formula.operator, formula.operands
        if name in ("not", "bool"):
            answer = self.truth(operands[0])
            return _negate(answer) if name == "not" else answer
        if name == "or":
            return _some(map(self.truth, operands))
        if name in ("and", "min"):
            return _negate(_some(_negate(self.truth(operand)) for operand in operands))
        if len(operands) != 2:
            return None
        key = _key(formula)
        if key and key in self.known:
            return bool(self.known[key])
        if key and key[1] == IS_NONE and self.known.get((key[0], bool)):
            return False
        if name in ("is", "==") and (subject := _whose_type(operands[0])):
            name, operands = "isinstance", (subject, operands[1])
        left, right = self.narrow(operands[0]), self.narrow(operands[1])
        if name == "isinstance":
            return _agree(self._is_instance(atom, right, isinstance(left, Given)) for atom in left)
        if name == "hasattr":
            return None if self.is_early else _agree(_has_method(atom, right[0]) for atom in left)
        if name == "in":
            only = right[0] if len(right) == 1 else None
            items = only.items if isinstance(only, Obj) and (only.kind == "tuple" or only.items) else None
            return None if items is None else _some(self._compare("==", left, self.narrow(i)) for i in items)
        return self._compare(name, left, right) if name in ("is", "==", *ORDERINGS) else None

    def _compare(self, name: str, left: Values, right: Values) -> bool | None:
        if isinstance(right, Given) and not isinstance(left, Given):
            name = name.translate(str.maketrans("<>", "><"))
            left, right = right, left
        is_given = isinstance(left, Given)
        if name in ORDERINGS:
            return _agree(_order(name, a, b, is_given) for a in left for b in right)
        return _agree(self._equal(name, a, b, is_given) for a in left for b in right)

    def _equal(self, name: str, left: Atom, right: Atom, is_given: bool) -> bool | None:
        if isinstance(left, Const) and isinstance(right, Const):
            if is_given and left.value == math.inf and isinstance(right.value, int):
                return right.value != 0
            return left.value == right.value
        if left is right:
            return None if self.is_early or (isinstance(left, Obj) and left.kind in _NUMBERS) else True
        if is_given and not isinstance(left, Const) and _is_vague(left):
            is_signal = self._is_marker(right, left) or (_is_unique(right) and not _may_be_none(left, right))
            return False if is_signal else None
        if _is_vague(left) or _is_vague(right):
            is_computed = any(isinstance(a, Derived) and a.operator in ("text", "len") for a in (left, right))
            return False if is_computed and (_is_unique(left) or _is_unique(right)) else None
        if isinstance(left, Obj) and isinstance(right, Obj) and name == "==" and left.items and right.items:
            if len(left.items) != len(right.items):
                return False
            pairs = zip(left.items, right.items, strict=True)
            answers = (self._compare(name, Given(resolve(a, items=False)), self.narrow(b)) for a, b in pairs)
            return _negate(_some(map(_negate, answers)))
        return False if name == "is" or _is_unique(left) or _is_unique(right) else None

    def _is_marker(self, value: Atom, data: Atom) -> bool:
        """Whether it marks an item where `data` stands. A bare None says nothing of an item's parts."""
        markers = self.known.get(MARKERS, ())
        if not _may_be_none(data, value) or not isinstance(data, Unknown):
            return value in markers
        return any(value in marker.stored(data.key) for marker in objects(markers))

    def _is_instance(self, atom: Atom, classes: Values, is_given: bool) -> bool | None:
        if is_given and isinstance(atom, Unknown):
            return False if any(is_instance(m, classes) for m in self.known.get(MARKERS, ())) else None
        return is_instance(atom, classes)


def _may_be_none(data: Atom, value: Atom) -> bool:
    """Whether `value` is None, and `data` a part of an item, as an optional field is."""
    return value == Const(None) and isinstance(data, Unknown) and data.parent is not None


def _whose_type(values: Values) -> Values:
    is_type = len(values) == 1 and isinstance(values[0], Derived) and values[0].operator == "type"
    return values[0].operands[0] if is_type and isinstance(values[0], Derived) else ()


def _subject(values: Values) -> Unknown | None:
    if isinstance(values, Traced):
        return values.slot
    return values[0] if len(values) == 1 and isinstance(values[0], Unknown) else None


def _key(formula: Derived) -> tuple[Unknown, object] | None:
    subject = _subject(formula.operands[0]) if len(formula.operands) == 2 else None
    return (subject, (formula.operator, formula.operands[1])) if subject else None


def question(test: Values) -> tuple[tuple[Unknown, object], bool] | None:
    """What a test asks of which subject, and whether it holds when the answer is yes."""
    atom = test[0]
    if len(test) != 1 or not isinstance(atom, Derived) or isinstance(test, Traced):
        return ((subject, bool), True) if (subject := _subject(test)) else None
    if atom.operator == "not":
        inner = question(atom.operands[0])
        return inner and (inner[0], not inner[1])
    return (key, True) if (key := _key(atom)) else None


def lesson(test: Values, holds: bool, *, is_under_lock: bool = False) -> Known:
    """What follows from a test's outcome, if another test asks the same and nothing can change the answer."""
    asked = question(test)
    if not asked or asked[0][1] not in asked[0][0].asked_twice:
        return {}
    (subject, what), is_affirmative = asked
    is_shared = isinstance(subject.parent, Obj | Scope) and len(settled(subject)) > 1
    is_of_class = isinstance(what, tuple) and what[0] == "isinstance"
    is_of_identity = is_of_class or (is_under_lock and isinstance(what, tuple) and what[0] == "is")
    is_mutable = not is_of_identity and any(
        isinstance(atom, Obj) for atom in resolve((subject,), items=False)
    )
    return {} if (is_shared and not is_under_lock) or is_mutable else {asked[0]: holds is is_affirmative}


def _order(name: str, left: Atom, right: Atom, is_given: bool) -> bool | None:
    if not isinstance(left, Const) or not isinstance(left.value, int | float):
        return None
    if isinstance(right, Const) and isinstance(right.value, int | float):
        return ORDERINGS[name](left.value, right.value)
    # A queue's supposed size is nothing or very many, and any limit lies between.
    return ORDERINGS[name](left.value, 1) if is_given and left.value in (0, math.inf) else None


def _has_method(atom: Atom, name: Atom) -> bool | None:
    """Code that asks an unknown queue for a method is of interest only where the answer is yes."""
    if isinstance(atom, Obj) and atom.queue_type and isinstance(name, Const):
        return name.value not in atom.queue_type.lacks
    return True if isinstance(atom, Unknown) and atom.used_as_queue else None


def _is_vague(atom: Atom) -> bool:
    is_constant = isinstance(atom, External) and not atom.name[:1].isupper()
    return is_constant or isinstance(atom, Unknown | Derived) or type(atom) is Atom


def _is_unique(atom: Atom) -> bool:
    """Whether only this very object can equal it."""
    if isinstance(atom, Obj):
        is_plain = atom.cls is not None and not atom.cls.stored("__eq__") and not atom.cls.decorators
        return atom.kind in ("object", "member") or (is_plain and atom.items is None)
    if isinstance(atom, Const):
        return atom.value is None or atom.value is ...
    return isinstance(atom, Class | Function) or (isinstance(atom, External) and atom.name[:1].isupper())


def is_instance(atom: Atom, classes: Values) -> bool | None:
    return _some(_is_one(atom, option) for option in _options(classes))


def _options(classes: Values) -> Iterator[Atom]:
    for cls in resolve(classes, items=False, imports=False):
        if isinstance(cls, Derived) and cls.operator == "|":
            for operand in cls.operands:
                yield from _options(operand)
        else:
            yield from resolve(cls.stored("*")) if isinstance(cls, Obj) and cls.items else (cls,)


def _is_one(atom: Atom, cls: Atom) -> bool | None:
    if samples := resolve(_whose_type((cls,)), items=False):
        return _agree(
            type(atom.value) is type(sample.value)
            if isinstance(atom, Const) and isinstance(sample, Const)
            else None
            for sample in samples
        )
    if isinstance(atom, Const):
        return (
            type(atom.value).__name__ == cls.name
            if isinstance(cls, External) and "." not in cls.name
            else False
        )
    if not isinstance(atom, Obj):
        return None
    if isinstance(cls, Class):
        return None if atom.kind == "caught" else atom.cls is not None and cls in atom.cls.lineage
    if not isinstance(cls, External):
        return None
    if atom.queue_type and cls.name in library.QUEUE_TYPES:
        wanted = library.QUEUE_TYPES[cls.name]
        return wanted.family == atom.queue_type.family and wanted.order in ("fifo", atom.queue_type.order)
    if atom.kind == "error" and atom.name == cls.name:
        return True
    if cls.name in ("Exception", "BaseException"):
        bases = atom.cls.foreign_bases if atom.cls else []
        return atom.kind in ("caught", "error") or any(
            base.endswith(("Error", "Exception")) for base in bases
        )
    return atom.kind == cls.name if cls.name in CONTAINERS and not atom.cls else None


def settled(slot: Unknown) -> Values:
    """All that a field can hold. A flag with a single known value may be set by code that was not read."""
    if slot.settled is None:
        holder = slot.parent
        shadowed = (
            holder.cls.stored(slot.key)
            if isinstance(holder, Obj) and holder.cls and slot.key in holder.fields
            else ()
        )
        values = resolve((slot, *(atom for atom in shadowed if isinstance(atom, Const))), items=False)
        is_flag = all(isinstance(atom, Const) and (not atom.value or atom.value is True) for atom in values)
        slot.settled = (*values, slot) if is_flag and _may_change(slot) else values
    return slot.settled


def _may_change(slot: Unknown) -> bool:
    holder, name = slot.parent, slot.name
    if isinstance(holder, Scope):
        index = holder.namespace.index
        return index.may_rebind(name) or f".{name}" in index.module.uses().writes
    if not isinstance(holder, Obj) or not holder.cls:
        return isinstance(holder, Unknown) or (isinstance(holder, Obj) and holder.kind != "tuple")
    if len(holder.cls.lineage) > 1 or (holder.imagined and not name.startswith("_")):
        return True
    index = holder.cls.namespace.index
    return (
        index.may_rebind(f".{name}")
        if slot.key in holder.fields
        else f".{name}" in index.module.uses().writes
    )
