"""Whether the items on a queue can be compared, and whether they can be pickled."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from qlint.model import library
from qlint.model.build.classes import is_record, record_fields
from qlint.model.counts import ONE, number_of, rounds, size_of, times
from qlint.model.events import Op, Risk
from qlint.model.queues import Queue, fact
from qlint.model.resolve import contents, resolve, taken_by
from qlint.model.scopes import Class, Scope
from qlint.model.values import (
    CONTAINERS,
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

PIPE_BYTES = 65_536
_FRAMING = 8  # what the pickle and the pipe add to each item, at least
_UNIQUE_CALLS = re.compile(r"uuid\.uuid[14]|random\.random|next")
_ORDERED_TYPES = re.compile(r"(?:\w+\.)?(?:str|bytes|int|float|bool|Path|UUID|datetime|Decimal)")
_ORDERED_BASES = ("enum.IntEnum", "enum.StrEnum", "enum.IntFlag", "str", "int", "float", "tuple", "list")
_SEVERITY = ("unique", "number", "text", "clock", "unknown", "none", "unorderable")
_UNPICKLABLE = {
    **dict.fromkeys(("lock", "condition", "event", "semaphore", "barrier"), "a lock"),
    "file": "an open file",
    "generator": "a generator",
    "thread": "a thread",
    "connection": "a database connection",
    "local": "a thread-local object",
}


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
    cls = queue.atom.cls if isinstance(queue.atom, Obj) else None
    if queue.type.order != "priority" or (cls and cls.stored("_put")):
        return []
    found = []
    for put in queue.puts:
        if not any(taken_by(atom) and atom is taken_by(atom).result for atom in put.item):  # type: ignore[union-attr]
            for atom in queue.world.dangers.returned(put.item)[:4]:
                columns = [_column(queue, put, values) for values in _flatten(queue, (atom,), 0)]
                found.append(Entry(put, columns, _compared(atom) is None))
    return found


def _compared(atom: Atom) -> list[Values] | None:
    """The parts of a tuple or ordered record, in the order that they are compared."""
    if not isinstance(atom, Obj) or (atom.cls and (atom.cls.stored("__lt__") or atom.cls.stored("__gt__"))):
        return None
    if atom.cls and any(cls.is_ordered_dataclass for cls in atom.cls.lineage):
        fields = record_fields(atom.cls).items()
        kept = [
            name
            for name, (cls, line) in fields
            if "compare=False" not in cls.module.text[line.start : line.end].replace(" ", "")
        ]
        return [atom.stored(name) or (atom.member(name),) for name in kept]
    return atom.items if atom.kind != "set" else None


def _flatten(queue: Queue, values: Values, depth: int) -> Iterator[Values]:
    known = queue.world.dangers.returned(values)
    parts = _compared(known[0]) if len(known) == 1 and depth < 3 else None
    if not parts:
        yield known
    for part in parts or ():
        yield from _flatten(queue, part, depth + 1)


def _column(queue: Queue, put: Op, values: Values) -> Column:
    if any(isinstance(atom, Derived) and atom.operator == "updated" for atom in values):
        return Column(values, "unique")
    return Column(values, max((_kind(queue, put, atom) for atom in values), key=_SEVERITY.index))


def _kind(queue: Queue, put: Op, atom: Atom) -> str:
    if isinstance(atom, Const):
        return "none" if atom.value is None else "text" if isinstance(atom.value, str | bytes) else "number"
    if isinstance(atom, Derived):
        inner = {
            _kind(queue, put, part)
            for operand in atom.operands
            for part in resolve(operand, items=False)[:3]
            if not isinstance(part, Derived)
        }
        if atom.operator in ("text", "str", "repr"):
            return "text"
        if atom.operator == "id" or ("unique" in inner and atom.operator == "other"):
            return "unique"
        return "clock" if "clock" in inner else "number"
    if isinstance(atom, Obj):
        return _kind_of_object(queue, put, atom)
    if isinstance(atom, Unknown):
        callee = atom.origin.callee if isinstance(atom.origin, Risk) else ()
        name = callee[0].name if callee and isinstance(callee[0], External | Unknown) else ""
        if _UNIQUE_CALLS.fullmatch(name):
            return "unique"
        if library.CLOCKS.fullmatch(name):
            return "clock"
        return "number" if _ORDERED_TYPES.fullmatch(atom.annotation) else "unknown"
    return "unorderable" if isinstance(atom, Function | Partial | Class | Suspended) else "unknown"


def _kind_of_object(queue: Queue, put: Op, made: Obj) -> str:
    if made.kind == "ticket":
        counters = objects(made.stored("counter"))
        is_fresh = any(counter.made.statement is made.made.statement for counter in counters)
        return "number" if is_fresh else "unique"
    if made.kind == "index":
        is_only_loop = len(put.loops) - len(queue.made.loops if queue.made else ()) <= 1
        alike = [other for other in queue.puts if other.own_loops and other.own_loops != put.own_loops]
        is_mixed = any(
            objects(resolve(part.stored(ELEMENT)), "index") for o in alike for part in objects(o.item)
        )
        return "unique" if is_only_loop and not is_mixed else "number"
    if not made.cls:
        if made.kind in ("list", "tuple"):
            return "unknown"
        return "number" if made.kind == "set" else "unorderable"
    bases = made.cls.foreign_bases
    is_decorated = bool(made.cls.decorators) and not is_record(made.cls)
    if (
        made.cls.stored("__lt__")
        or made.cls.stored("__gt__")
        or any(base in _ORDERED_BASES for base in bases)
    ):
        return "number"
    if any(cls.is_ordered_dataclass for cls in made.cls.lineage) or "typing.NamedTuple" in bases:
        return "unknown"
    is_plain = all(
        base in library.KINDS or base.startswith(("enum.", "abc.", "typing.", "pydantic.")) for base in bases
    )
    return "unorderable" if is_plain and not is_decorated else "unknown"


def can_tie(queue: Queue, first: Entry, second: Entry, position: int) -> bool:
    """Whether two items can be equal in every column before `position`."""
    if first is second and times(first.put, queue.atom) == ONE and not first.put.actor.origin.is_outside:
        return False
    for left, right in zip(first.columns[:position], second.columns[:position], strict=False):
        if "unique" in (left.kind, right.kind):
            return False
        constants = [all(isinstance(atom, Const) for atom in column.values) for column in (left, right)]
        if all(constants) and not set(left.values) & set(right.values):
            return False
        if (
            first is not second
            and any(map(_is_extreme, (left, right)))
            and not all(map(_is_extreme, (left, right)))
        ):
            return False
    if (
        first is second
        and position
        and len(first.put.own_loops) == 1
        and not first.put.actor.origin.is_outside
    ):
        return not _has_distinct_priorities(first)
    return True


def _is_extreme(column: Column) -> bool:
    atom = column.values[0]
    if isinstance(atom, Derived) and atom.operands:
        return atom.operator in ("float", "other") and (
            atom.operands[0][0] in (Const("inf"), Const("-inf")) or _is_extreme(Column(atom.operands[0], ""))
        )
    return isinstance(atom, External) and atom.name in ("math.inf", "sys.maxsize")


def _has_distinct_priorities(entry: Entry) -> bool:
    """A loop over a written-out list that has as many priorities as elements."""
    priorities = entry.columns[0].values
    sources = objects(resolve(entry.put.own_loops[0].iterable))
    sizes = [len(source.items) for source in sources if source.items]
    return all(isinstance(atom, Const) for atom in priorities) and sizes == [len(priorities)]


def is_marker(column: Column) -> bool:
    return all(
        atom == Const(None) or (isinstance(atom, Obj) and atom.kind == "object") for atom in column.values
    )


def unpicklable(queue: Queue, values: Values, depth: int = 0) -> tuple[str, Atom] | None:
    """The first thing in `values` that pickle refuses, and what to call it."""
    for atom in queue.world.dangers.returned(values):
        if isinstance(atom, Function) and (
            atom.node.name == "<lambda>" or not isinstance(atom.parent, Scope)
        ):
            return ("a lambda" if atom.node.name == "<lambda>" else "a local function"), atom
        if isinstance(atom, Unknown) and (
            atom.key == "__traceback__" or external("sys.exc_info") in getattr(atom.origin, "callee", ())
        ):
            return "a traceback", atom
        if isinstance(atom, Suspended):
            return ("a generator" if atom.is_generator else "a coroutine"), atom
        inner: list[Values] = (
            [tuple(atom.arguments.atoms()), atom.callee] if isinstance(atom, Partial) else []
        )
        if isinstance(atom, Obj):
            if any(
                atom.cls and atom.cls.stored(name) for name in ("__getstate__", "__reduce__", "__reduce_ex__")
            ):
                continue
            is_managed = any(".Manager." in str(getattr(t, "value", "")) for t in atom.stored("<type>"))
            if not is_managed and (atom.kind in _UNPICKLABLE or atom.kind == "queue"):
                return _UNPICKLABLE.get(atom.kind, "a queue"), atom
            if atom.cls and not isinstance(atom.cls.parent, Scope):
                return "an instance of a local class", atom
            inner = [] if is_managed else [held for key, held in atom.fields.items() if key != "<factory>"]
        for held in inner if depth < 4 else ():
            if found := unpicklable(queue, held, depth + 1):
                return found
    return None


def pickled(values: list[Atom]) -> list[Atom]:
    """What pickling these values takes along, short of objects that choose their own state."""
    found = list(dict.fromkeys(resolve(tuple(values), items=False)))
    for atom in found:
        is_custom = (
            isinstance(atom, Obj)
            and atom.cls
            and (atom.cls.stored("__getstate__") or atom.cls.stored("__reduce__"))
        )
        if not is_custom and len(found) < 200:
            found += [held for held in resolve(tuple(contents([atom], 1)), items=False) if held not in found]
    return found


def volume(queue: Queue, put: Op) -> str:
    """How much one process sends through this put: "small", "large" or "unknown"."""
    count = ONE
    for loop in put.own_loops:
        count = count * rounds(loop)
    sizes = [_bytes(queue, atom, 0) for atom in queue.world.dangers.returned(put.item)]
    known = [size for size in sizes if size is not None]
    if count.number is not None and count.number * (max(known, default=0) + _FRAMING) > PIPE_BYTES:
        return "large"
    return "small" if count.number is not None and len(known) == len(sizes) else "unknown"


def _bytes(queue: Queue, atom: Atom, depth: int) -> int | None:
    if isinstance(atom, Const):
        return len(atom.value) if isinstance(atom.value, str | bytes) else 4
    if isinstance(atom, Derived):
        numbers = [number_of(operand).number for operand in atom.operands]
        is_text = any(
            isinstance(a, Const) and isinstance(a.value, str | bytes) for o in atom.operands for a in o
        )
        if atom.operator == "bytes" or (atom.operator == "*" and is_text):
            return max((number for number in numbers if number), default=None)
        parts = [_bytes(queue, part, depth + 1) for operand in atom.operands for part in resolve(operand)[:1]]
        if atom.operator not in ("+", "text") or depth > 3:
            return 16
        return None if None in parts else 16 + sum(part or 0 for part in parts)
    if not isinstance(atom, Obj) or depth > 3:
        return None
    if atom.kind in ("index", "object", "member", "caught", "error"):
        return 16
    count = size_of((atom,)).number if atom.kind in CONTAINERS else None
    inner = [_bytes(queue, held, depth + 1) for held in resolve(atom.stored(ELEMENT))]
    known = [size for size in inner if size is not None]
    is_large = count is not None and count * 2 > PIPE_BYTES
    return (
        None if count is None or (len(known) < len(inner) and not is_large) else count * max(known, default=2)
    )


def uses_dill(queue: Queue) -> bool:
    """The `multiprocess` fork pickles lambdas, locks and files as well."""
    return bool(queue.made and re.search(r"\bmultiprocess\b", queue.made.module.code))
