"""The items of a priority queue, as the columns that a comparison looks at."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import classes, items
from qlint.model.events import Op, Risk
from qlint.model.queues import Queue, fact
from qlint.model.resolve import resolve, taken_by
from qlint.model.scopes import Class
from qlint.model.values import (
    ELEMENT,
    Atom,
    Const,
    Derived,
    External,
    Function,
    Obj,
    Partial,
    Suspended,
    Unknown,
    Values,
    external,
    objects,
)
from qlint.syntax.nodes import Call

_UNIQUE_CALLS = re.compile(r"uuid\.uuid[14]|random\.(?:random|uniform)|next")

_ARITHMETIC = frozenset({"+", "-", "*", "float", "other"})
_DEEPEST_FORMULA = 5  # a field can be worked out from itself

_ORDERED_TYPES = frozenset({"str", "bytes", "int", "float", "bool", "Path", "UUID", "datetime", "Decimal"})

_ORDERED_BASES = ("enum.IntEnum", "enum.StrEnum", "enum.IntFlag", "str", "int", "float", "tuple", "list")

_SEVERITY = ("unique", "number", "text", "clock", "unknown", "none", "unorderable")

_PLAIN_BASES = ("enum.", "abc.", "typing.", "pydantic.")  # which bring no order with them


class Column(NamedTuple):
    """One of the values that a comparison of two items looks at in turn."""

    values: Values
    kind: str  # one of _SEVERITY


class Entry(NamedTuple):
    put: Op
    columns: list[Column]
    is_bare: bool


@fact
def entries(queue: Queue) -> list[Entry]:
    """What each put can send."""
    if queue.type.order != "priority":
        return []
    if classes.defines(queue.atom, "_put"):
        return _wrapped(queue)
    found = []
    for put in queue.puts:
        for atom in () if _is_put_as_taken(put) else queue.model.dangers.returned(put.item):
            if atom == Const(None) and len(put.item) > 1 and items.is_tested_before(put):
                continue
            columns = [_column(queue, put, values) for values in _flatten(queue, (atom,), 0)]
            found.append(Entry(put, columns, _compared(atom) is None))
    return found


def _wrapped(queue: Queue) -> list[Entry]:
    """Where a `_put` of the queue's own passes a tuple to the inherited one. It may do anything else too."""
    calls = (call for call in queue.model.events(Risk) if queue.atom.member("_put") in call.callee)
    tuples = (made.items or () for call in calls for made in objects(call.arguments.get(0), "tuple"))
    return [
        Entry(put, [_column(queue, put, _given_for(queue, part, put)) for part in parts], is_bare=False)
        for parts in tuples
        for put in queue.puts
        if objects(put.item, "instance")
    ]


def _given_for(queue: Queue, part: Values, put: Op) -> Values:
    is_item = all(isinstance(atom, Unknown) and atom.is_parameter for atom in part)
    return queue.model.dangers.returned(put.item if is_item else part)


def _is_put_as_taken(put: Op) -> bool:
    return any((get := taken_by(atom)) and atom is get.result for atom in put.item)


def _compared(atom: Atom) -> list[Values] | None:
    """The parts of a tuple or ordered record, in the order that they are compared."""
    if not isinstance(atom, Obj) or classes.defines(atom, "__lt__", "__gt__"):
        return None
    if atom.cls and _is_ordered_dataclass(atom.cls):
        return [atom.stored(name) or (atom.member(name),) for name in _compared_fields(atom.cls)]
    return atom.items if atom.kind != "set" else None


def _is_ordered_dataclass(cls: Class) -> bool:
    return any(base.is_ordered_dataclass for base in cls.lineage)


def _compared_fields(cls: Class) -> Iterator[str]:
    for name, (_, statement) in cls.record_fields.items():
        options = dict(statement.value.keywords) if isinstance(statement.value, Call) else {}
        if getattr(options.get("compare"), "value", True) is not False:
            yield name


def _flatten(queue: Queue, values: Values, depth: int) -> Iterator[Values]:
    known = queue.model.dangers.returned(values)
    parts = _compared(known[0]) if len(known) == 1 and depth < 3 else None
    if not parts:
        yield known
    for part in parts or ():
        yield from _flatten(queue, part, depth + 1)


def _column(queue: Queue, put: Op, values: Values) -> Column:
    if items.is_counter(values):
        return Column(values, "unique")
    return Column(values, max((_kind(queue, put, atom) for atom in values), key=_SEVERITY.index))


def _kind(queue: Queue, put: Op, atom: Atom) -> str:
    if isinstance(atom, Const):
        return "none" if atom.value is None else "text" if isinstance(atom.value, str | bytes) else "number"
    if isinstance(atom, Derived):
        return _kind_of_formula(queue, put, atom)
    if isinstance(atom, Obj):
        return _kind_of_object(queue, put, atom)
    if isinstance(atom, Unknown):
        return _kind_of_unknown(atom)
    return "unorderable" if isinstance(atom, Function | Partial | Class | Suspended) else "unknown"


def _kind_of_formula(queue: Queue, put: Op, formula: Derived) -> str:
    if formula.operator in ("text", "str", "repr"):
        return "text"
    parts = (part for operand in formula.operands for part in resolve(operand, items=False))
    inner = {_kind(queue, put, part) for part in parts if not isinstance(part, Derived)}
    if formula.operator == "id" or _keeps_apart(queue, put, formula):
        return "unique"
    return "clock" if "clock" in inner else "number"


def _keeps_apart(queue: Queue, put: Op, formula: Derived, depth: int = 0) -> bool:
    """Whether it is arithmetic on something unique."""
    if formula.operator not in _ARITHMETIC or depth > _DEEPEST_FORMULA:
        return False
    return any(
        _keeps_apart(queue, put, part, depth + 1)
        if isinstance(part, Derived)
        else _kind(queue, put, part) == "unique"
        for operand in formula.operands
        for part in resolve(operand, items=False)
    )


def _kind_of_unknown(atom: Unknown) -> str:
    callee = atom.origin.callee if isinstance(atom.origin, Risk) else ()
    name = callee[0].name if callee and isinstance(callee[0], External | Unknown) else ""
    if _UNIQUE_CALLS.fullmatch(name):
        return "unique"
    if library.CLOCKS.fullmatch(name):
        return "clock"
    return "number" if atom.annotation and _ORDERED_TYPES.issuperset(atom.annotation) else "unknown"


def _kind_of_object(queue: Queue, put: Op, made: Obj) -> str:
    if made.kind == "ticket":
        # A counter that is made for each ticket always gives the same one.
        is_fresh = any(
            counter.made.statement is made.made.statement for counter in objects(made.stored("counter"))
        )
        return "number" if is_fresh else "unique"
    if made.kind == "index":
        return "unique" if _is_only_numbering(queue, put) else "number"
    if made.cls:
        return _kind_of_instance(made.cls)
    return {"list": "unknown", "tuple": "unknown", "set": "number"}.get(made.kind, "unorderable")


def _is_only_numbering(queue: Queue, put: Op) -> bool:
    """A loop's index repeats if the loop runs again, or if another loop numbers its items too."""
    is_only_loop = len(put.loops) - len(queue.made.loops if queue.made else ()) <= 1
    others = (other for other in queue.puts if other.own_loops and other.own_loops != put.own_loops)
    parts = (part for other in others for part in objects(other.item))
    return is_only_loop and not any(objects(resolve(part.stored(ELEMENT)), "index") for part in parts)


def _kind_of_instance(cls: Class) -> str:
    bases = cls.foreign_bases
    is_total = any(external("functools.total_ordering") in known.decorators for known in cls.lineage)
    if (
        is_total
        or cls.stored("__lt__")
        or cls.stored("__gt__")
        or any(base in _ORDERED_BASES for base in bases)
    ):
        return "number"
    if _is_ordered_dataclass(cls) or "typing.NamedTuple" in bases:
        return "unknown"
    is_plain = all(base in library.KINDS or base.startswith(_PLAIN_BASES) for base in bases)
    is_decorated = any(known.decorators for known in cls.lineage) and not cls.is_record
    return "unorderable" if is_plain and not is_decorated else "unknown"
