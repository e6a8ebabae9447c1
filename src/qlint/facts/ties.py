"""Which columns of two items on a priority queue come to be compared."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from qlint.facts import items, payloads, waiting
from qlint.facts.payloads import Column, Entry
from qlint.model.counts import ONE, times
from qlint.model.doubts import NO_DOUBTS, Doubt, Doubts, doubt
from qlint.model.queues import Queue
from qlint.model.resolve import resolve
from qlint.model.values import Const, Derived, External, Obj, Unknown, Values, const, objects

_KEY_TYPES = frozenset({"str", "bytes", "UUID"})


class Tie(NamedTuple):
    position: int  # of the column that is compared once those before it are equal
    rival: Entry


def payload_ties(queue: Queue) -> Iterator[tuple[Entry, Tie]]:
    """The items whose payload a comparison can get to."""
    entries = [entry for entry in payloads.entries(queue) if not _is_marker(entry.columns[-1])]
    by_priority: dict[Values, list[Entry]] = {}  # those with no constant priority are under ()
    for entry in entries:
        first = entry.columns[0].values
        by_priority.setdefault(first if len(first) == 1 and items.are_constants(first) else (), []).append(
            entry
        )
    for entry in entries:
        alike = by_priority.get(entry.columns[0].values) if not entry.is_bare else None
        ties = (
            Tie(at, rival)
            for at in _payload_positions(entry)
            for rival in (chain(alike, by_priority.get((), ())) if alike and at else entries)
            if _can_tie(queue, entry, rival, at)
        )
        if tie := next(ties, None):
            yield entry, tie


def untied(queue: Queue) -> Iterator[Entry]:
    """The tuples with nothing unique between their priority and their payload."""
    for entry in payloads.entries(queue):
        is_plain = all(column.kind in ("number", "clock") for column in entry.columns[1:-1])
        if (
            len(entry.columns) > 1
            and is_plain
            and not any(column.kind == "unique" for column in entry.columns)
            and not _is_marker(entry.columns[-1])
        ):
            yield entry


def _payload_positions(entry: Entry) -> Iterator[int]:
    last = len(entry.columns) - 1
    for position, column in enumerate(entry.columns):
        if column.kind == "unique" or (0 < position < last and _may_be_a_key(column)):
            return
        if position == 0 < last and any(isinstance(atom, Unknown) for atom in column.values):
            continue  # the parts of an earlier item, which the model has mixed up
        if column.kind == "unorderable" or (position == last > 0 and column.kind in ("unknown", "text")):
            yield position


def _may_be_a_key(column: Column) -> bool:
    """A name or an unknown value in the middle is there to break ties."""
    declared = (atom.annotation for atom in column.values if isinstance(atom, Unknown) and atom.annotation)
    is_made_up = column.kind == "text" and not items.are_constants(column.values)
    return column.kind == "unknown" or is_made_up or any(map(_KEY_TYPES.issuperset, declared))


def marker_tie(queue: Queue, entry: Entry) -> Tie | None:
    """An item that the None or `object()` in this one can be compared with."""
    position = next((at for at, column in enumerate(entry.columns) if _is_marker(column)), None)
    if position is None or any(map(_is_data, entry.columns[1:position])):
        return None
    for other in payloads.entries(queue):
        if _end_alike(entry, other, position):
            continue
        if not waiting.is_joined_between(queue, other.put, entry.put) and _can_tie(
            queue, entry, other, position
        ):
            return Tie(position, other)
    return None


def _is_data(column: Column) -> bool:
    """An item that carries some is no sentinel, and ties with another only if that is equal too."""
    return not items.are_constants(column.values)


def _end_alike(entry: Entry, other: Entry, position: int) -> bool:
    """Equal parts of two tuples are passed over, so only a bare sentinel fails against itself."""
    ours, theirs = ([column.values for column in each.columns[position:]] for each in (entry, other))
    return not entry.is_bare and ours == theirs


def doubts_of_tie(entry: Entry, tie: Tie) -> Doubts:
    """None if the columns that have to be equal are written out."""
    before = tie.rival.columns[: tie.position]
    if all(items.are_constants(column.values) for column in before):
        return NO_DOUBTS
    # A number that is written out, among priorities that are not, is meant to be the sentinel's own.
    has_own_priority = tie.rival is not entry and items.are_constants(entry.columns[0].values)
    return doubt(Doubt.HARM if has_own_priority else Doubt.VALUE)


def doubts_of_payload(kind: str) -> Doubts:
    if kind == "unknown":
        return doubt(Doubt.VALUE) | doubt(Doubt.RECORD)
    return doubt(Doubt.HARM, unless=kind == "unorderable")


def _is_marker(column: Column) -> bool:
    return all(
        atom == Const(None) or (isinstance(atom, Obj) and atom.kind == "object") for atom in column.values
    )


def _can_tie(queue: Queue, first: Entry, second: Entry, position: int) -> bool:
    """Whether two items can be equal in every column before `position`."""
    if len(second.columns) <= position:
        return False  # a comparison ends with the shorter tuple
    put = first.put
    is_all_read = first is second and not put.actor.origin.is_outside
    if is_all_read and times(put, queue.atom) == ONE:
        return False
    if position and _are_one_object(first.columns[position], second.columns[position]):
        return False
    pairs = zip(first.columns[:position], second.columns[:position], strict=False)
    if any(_always_differ(left, right) for left, right in pairs):
        return False
    return not (is_all_read and position and len(put.own_loops) == 1 and _has_distinct_priorities(first))


def _are_one_object(left: Column, right: Column) -> bool:
    """A comparison of two tuples passes over a part that is the same object in both."""
    made = objects(left.values, "instance")
    is_same = len(left.values) == len(made) == 1 and left.values == right.values
    return is_same and not made[0].made.loops and made[0].made.place.frame.function is None


def _always_differ(left: Column, right: Column) -> bool:
    if "unique" in (left.kind, right.kind):
        return True
    if items.are_constants(left.values + right.values) and set(left.values).isdisjoint(right.values):
        return True
    return _is_extreme(left.values) != _is_extreme(right.values)


def _is_extreme(values: Values) -> bool:
    """Whether it is a priority that is meant to lie beyond all others."""
    atom = values[0] if values else None
    if isinstance(atom, Derived) and atom.operands and atom.operator in ("float", "other"):
        return atom.operands[0][:1] in (const("inf"), const("-inf")) or _is_extreme(atom.operands[0])
    return isinstance(atom, External) and atom.name in ("math.inf", "sys.maxsize")


def _has_distinct_priorities(entry: Entry) -> bool:
    """A loop over a written-out list that has as many priorities as elements."""
    priorities = entry.columns[0].values
    sources = objects(resolve(entry.put.own_loops[0].iterable))
    sizes = [len(source.items) for source in sources if source.items]
    return items.are_constants(priorities) and sizes == [len(priorities)]
