"""Finds the fields that a waiting loop tests, since whoever changes them belongs in the slice."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from qlint.interpret import memory
from qlint.interpret.run import Run
from qlint.model.events import Assume, Op
from qlint.model.graph import events_in, guards
from qlint.model.resolve import ingredients, is_field
from qlint.model.scopes import Namespace
from qlint.model.values import Obj, Traced, Unknown
from qlint.slicing.index import Index
from qlint.syntax import nodes as n


def note_flags(run: Run, ops: Sequence[Op]) -> None:
    waits = [
        op for op in ops if op.method in ("get", "wait", "wait_for") and op.place.frame.namespace.is_member
    ]
    for wait in waits:
        _note_gates(run, wait)
    for loop, wait in {op.own_loops[0]: op for op in waits if op.own_loops}.items():
        around, namespace = set(wait.place.frame.stack()), wait.place.frame.namespace
        for event in events_in(loop):
            if isinstance(event, Assume) and event.holds and event.place.frame in around:
                is_stop = _can_end_loop(event.statement)
                consumer = namespace.index if is_stop and wait.method == "get" else None
                for atom in ingredients(event.test) if is_stop or not namespace.is_packaged else ():
                    if isinstance(atom, Unknown):
                        _note(run, atom, consumer)


def _note_gates(run: Run, wait: Op) -> None:
    """Those that decide, in its own function or a helper of that, whether a caller may wait at all."""
    frame = wait.place.frame
    for test in takewhile(lambda test: test.seq > frame.born, guards(wait)) if frame.function else ():
        for atom in ingredients(test.test) if _can_end_loop(test.statement) else ():
            if isinstance(atom, Unknown) and isinstance(atom.parent, Obj) and atom.parent.cls:
                _note(run, atom, None)


def _can_end_loop(statement: n.Node) -> bool:
    """False for an `if` that only chooses between calls."""
    if isinstance(statement, n.If):
        blocks = (*(body for _, body in statement.branches), statement.otherwise)
        return any(_can_end_loop(inner) for block in blocks for inner in block)
    if isinstance(statement, n.Assign):
        return isinstance(statement.value, n.Constant)
    return not isinstance(statement, n.Simple) or statement.keyword in (
        "break",
        "continue",
        "return",
        "raise",
    )


def _note(run: Run, tested: Unknown, consumer: Index | None) -> None:
    if isinstance(tested.origin, Op) and isinstance(tested.origin.receiver, Traced):
        if tested.origin.method in ("is_set", "wait") and is_field(tested.origin.receiver.slot):
            run.slice.add_holder(f".{tested.origin.receiver.slot.key}", None, is_direct=True, is_leaf=True)
    elif tested.parent and is_field(tested) and isinstance(tested.key, str):
        if not run.slice.is_flag(f".{tested.key}"):
            memory.note_new_flag(run, f".{tested.key}")
        run.slice.add_flag(f".{tested.key}", consumer)
        if isinstance(tested.parent, Namespace):
            run.slice.add_flag(tested.key, consumer)
