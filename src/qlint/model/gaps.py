"""Where the model lost track of a queue. What it did not see there may still happen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from qlint.model.events import Event, Op, Risk
from qlint.model.resolve import contents
from qlint.model.values import Atom, External, Holder, Obj, Overflow, Unknown
from qlint.syntax.nodes import Node

_COUNTERPARTS = {"put": "get", "get": "put", "task_done": "get", "join": "task_done", "shutdown": "get"}


class Cause(Enum):
    MADE_ELSEWHERE = "unread code made it"
    ESCAPED = "it was handed to unread code"
    PUBLIC = "unread code can reach it by name"
    UNRESOLVED = "a call on an unresolved receiver may be on it"
    DYNAMIC = "one of its methods is looked up by a computed name"
    RECURSION = "a recursive call that uses it was not followed"
    REPEAT = "one more indirect call that puts on it was not followed"
    BUDGET = "a budget ran out where it was in use"


class Gap(NamedTuple):
    cause: Cause
    at: Event | None = None
    method: str | None = None  # the only call that it can hide, if there is just one


class Skipped(NamedTuple):
    """A call that matters and was not walked."""

    cause: Cause
    at: Event
    code: Node  # the function
    passed: Sequence[Atom] = ()
    is_repeat: bool = False  # its code was walked for another call


def left_by(skipped: Sequence[Skipped], ops: Sequence[Op]) -> dict[Atom, list[Gap]]:
    """Such a call may do again whatever its code was seen to do, and anything to what it is passed."""
    found: dict[Atom, dict[object, Gap]] = {}
    by_code = {skip.code: skip for skip in skipped}
    for atom, gap in _of_arguments([skip for skip in skipped if skip.cause is Cause.BUDGET], ops):
        found.setdefault(atom, {})[gap.method and (gap.cause, gap.method)] = gap
    for skip in {skip.code: skip for skip in skipped if _may_take_another_way(skip)}.values():
        for target in {target for op in ops if op.module is skip.at.module for target in op.targets}:
            if not _is_local_elsewhere(target, skip.at):
                found.setdefault(target, {}).setdefault(None, Gap(skip.cause, skip.at))
    done: dict[tuple[Node, Atom], set[str]] = {}
    for op in ops if by_code else ():
        for code in (frame.function.node for frame in op.place.frame.stack() if frame.function):
            for target in op.targets if code in by_code else ():
                done.setdefault((code, target), set()).add(op.method)
    for (walked, target), methods in done.items():
        cause, at, *_ = by_code[walked]
        # Code that takes items acknowledges its own.
        for method in sorted(methods - {"task_done"} if "get" in methods else methods):
            found.setdefault(target, {})[cause, method] = Gap(cause, at, method)
    return {atom: list(gaps.values()) for atom, gaps in found.items()}


def _of_arguments(spent: Sequence[Skipped], ops: Sequence[Op]) -> Iterator[tuple[Atom, Gap]]:
    """Code that was walked before can do to an object's queue only what some code does to that attribute."""
    seen: dict[object, set[str]] = {}
    for op in ops if spent else ():
        for target in op.targets:
            seen.setdefault(_attribute_of(target), set()).add(op.method)
    for skip in spent:
        loose = [atom for atom in skip.passed if not (skip.is_repeat and isinstance(atom, Obj) and atom.cls)]
        exposed = {*skip.passed, *contents(loose, 1)}
        for atom in contents(skip.passed, 1):
            attribute = None if atom in exposed else _attribute_of(atom)
            for method in sorted(seen.get(attribute, ())) if attribute else (None,):
                yield atom, Gap(skip.cause, skip.at, method)


def _attribute_of(atom: Atom) -> object:
    slot = atom.home if isinstance(atom, Obj) else atom
    return slot.key if isinstance(slot, Unknown) else None


def _is_local_elsewhere(target: Atom, call: Event) -> bool:
    """Whether it is kept only in the variables of a function that starts after `call`."""
    return isinstance(target, Obj) and not target.home and not target.is_listed and target.born > call.seq


def _may_take_another_way(skip: Skipped) -> bool:
    """Whether the first call's arguments ruled out a branch, such as the base case, of a later one."""
    if skip.cause is not Cause.RECURSION:
        return False
    for frame in skip.at.place.frame.stack():
        if frame.has_dead_branch:
            return True
        if frame.function and frame.function.node is skip.code:
            break
    return False


def unmatched(uses: dict[Obj | Unknown, list[Op]]) -> list[tuple[Obj | Unknown, Op]]:
    """Calls that make no sense on the receiver that they seem to have, and so may be on another."""
    found = []
    for receiver, ops in uses.items():
        methods = {op.method for op in ops}
        for op in ops:
            is_lone = op.method in _COUNTERPARTS and _COUNTERPARTS[op.method] not in methods
            is_in_doubt = op.method == "task_done" or (_is_lost(receiver) and len(op.targets) == 1)
            if isinstance(receiver, Overflow) or (is_lone and is_in_doubt):
                found.append((receiver, op))
    return list(
        {(isinstance(receiver, Overflow), op.method): (receiver, op) for receiver, op in found[::-1]}.values()
    )


def _is_lost(receiver: Obj | Unknown) -> bool:
    """What a library returns or a caller passes is a queue of ours only if that has escaped or is public."""
    root = receiver.root if isinstance(receiver, Unknown) else None
    if not isinstance(root, Unknown):
        return root is not None
    callees = root.origin.callee if isinstance(root.origin, Risk) else ()
    return bool(callees) and not any(isinstance(callee, External | Unknown) for callee in callees)


def gaps_of(
    queue: Obj | Unknown, ops: Sequence[Op], strays: Sequence[tuple[Obj | Unknown, Op]]
) -> Iterator[Gap]:
    yield from queue.gaps
    if queue.escaped:
        yield Gap(Cause.ESCAPED)
    if isinstance(queue, Unknown):
        yield Gap(Cause.MADE_ELSEWHERE)
    elif queue.home and not queue.home.name.startswith("_"):
        ends = [op for op in ops if op.method in ("put", "get")]
        is_run_by_a_script = len({op.method for op in ends}) == 2 and all(
            op.actor.origin.kind == "main" for op in ends
        )
        if not is_run_by_a_script or _has_escaped(queue.home.parent):
            yield Gap(Cause.PUBLIC)
    for receiver, op in strays:
        if isinstance(receiver, Overflow):
            yield Gap(Cause.BUDGET, op, op.method)
        elif queue not in op.targets and (op.method == "task_done" or getattr(queue, "home", None)):
            yield Gap(Cause.UNRESOLVED, op, op.method)


def _has_escaped(owner: Holder | None) -> bool:
    return isinstance(owner, Obj) and owner.escaped
