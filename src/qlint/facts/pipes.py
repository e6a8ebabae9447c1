"""How much a process sends through its pipe, and whether that is read before the process is joined."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.model.counts import number_of, product, rounds, size_of
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op, Risk
from qlint.model.order import precedes, runs_before, share_a_loop
from qlint.model.queues import Queue, blocks
from qlint.model.resolve import resolve
from qlint.model.values import CONTAINERS, ELEMENT, Atom, Const, Derived, Obj, Unknown

_PIPE_BYTES = 65_536
_FRAMING = 8  # what the pickle and the pipe add to each item, at least
_SMALL_OBJECT = 16
_MAX_DEPTH = 3


class EarlyJoin(NamedTuple):
    join: Op
    reader: Op


def early_joins(queue: Queue, put: Op) -> Iterator[EarlyJoin]:
    """The joins of the putting process that come before every read of the queue."""
    child = put.actor.process
    if not child or put.actor in queue.consumers:
        return
    readers = [get for get in queue.gets if get.actor.process is not child]
    for join in child.waits if readers else ():
        is_polled = not blocks(join) and any(share_a_loop(get.loops, join.own_loops) for get in readers)
        is_killed = any(runs_before(end, join) and not end.place.caught for end in child.cancels)
        if not is_polled and not is_killed and all(precedes(join, get) for get in readers):
            yield EarlyJoin(join, readers[0])


def doubts(queue: Queue, put: Op, join: Op) -> Doubts:
    """A timed join only delays, unless the process is then ended with its items unsent."""
    overflows, child = _overflows(queue, put), put.actor.process
    ends = child.cancels if child else []
    is_costly = blocks(join) or (bool(ends) and all(precedes(join, end) for end in ends))
    if overflows is False or not is_costly:
        return doubt(Doubt.HARM)
    may_be_much = overflows or put.own_loops or _runs_supplied_code(put)
    return doubt(Doubt.COUNT, unless=overflows and blocks(join)) | doubt(Doubt.RECORD, unless=may_be_much)


def _runs_supplied_code(put: Op) -> bool:
    """What a caller's function returns can be of any size."""
    return any(
        isinstance(event, Risk)
        and (event.callee_text or "").isidentifier()
        and any(isinstance(callee, Unknown) for callee in event.callee)
        for event in put.actor.events
    )


def _overflows(queue: Queue, put: Op) -> bool | None:
    """Whether one process sends more through this put than the pipe holds."""
    count = product(map(rounds, put.own_loops)).number
    if count is None:
        return None
    sizes = [_bytes(atom, 0) for atom in queue.model.dangers.returned(put.item)]
    if count * (_largest(sizes, 0) + _FRAMING) > _PIPE_BYTES:
        return True
    return None if None in sizes else False


def _largest(sizes: list[int | None], default: int) -> int:
    return max((size for size in sizes if size is not None), default=default)


def _bytes(atom: Atom, depth: int) -> int | None:
    if isinstance(atom, Const):
        return len(atom.value) if isinstance(atom.value, str | bytes) else 4
    if isinstance(atom, Derived):
        return _bytes_of_formula(atom, depth)
    return _bytes_of_object(atom, depth) if isinstance(atom, Obj) and depth <= _MAX_DEPTH else None


def _bytes_of_formula(formula: Derived, depth: int) -> int | None:
    operands = formula.operands
    has_text = any(isinstance(a, Const) and isinstance(a.value, str | bytes) for o in operands for a in o)
    if formula.operator == "bytes" or (formula.operator == "*" and has_text):
        return max(filter(None, (number_of(operand).number for operand in operands)), default=None)
    if formula.operator not in ("+", "text") or depth > _MAX_DEPTH:
        return _SMALL_OBJECT
    parts = [_bytes(part, depth + 1) for operand in operands for part in resolve(operand)[:1]]
    return None if None in parts else _SMALL_OBJECT + sum(filter(None, parts))


def _bytes_of_object(made: Obj, depth: int) -> int | None:
    if made.kind in ("index", "object", "member", "caught", "error"):
        return _SMALL_OBJECT
    count = size_of((made,)).number if made.kind in CONTAINERS else None
    if count is None:
        return None
    inner = [_bytes(held, depth + 1) for held in resolve(made.stored(ELEMENT))]
    is_large_anyway = count * 2 > _PIPE_BYTES
    return count * _largest(inner, 2) if is_large_anyway or None not in inner else None
