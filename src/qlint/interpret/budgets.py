"""Keeps walking finite. Recursion is walked once, and a spent budget leaves a gap."""

from __future__ import annotations

from qlint.interpret.run import Run
from qlint.model.gaps import Cause
from qlint.model.scopes import Frame
from qlint.model.values import (
    Arguments,
    Function,
    Values,
    objects,
)
from qlint.syntax import nodes as n

MAX_DEPTH = 200
# Events spent on code that has been walked before: from one call, and in the whole program.
MAX_REPEATED, MAX_REPEATED_IN_ALL = 20_000, 500_000


def admits(run: Run, function: Function, arguments: Arguments, node: n.Node) -> bool:
    if function.node in run.entered or run.is_rehearsing:
        if _is_recursive(run, function, arguments):
            run.skip(Cause.RECURSION, function, node)
            return False
        if is_spent(run):
            run.skip(Cause.BUDGET, function, node, arguments)
            return False
    if run.frame.depth >= MAX_DEPTH:
        run.skip(Cause.BUDGET, function, node, arguments)
        return False
    return True


def is_spent(run: Run) -> bool:
    since = run.repeating_since
    return since is not None and (run.clock - since > MAX_REPEATED or run.clock > MAX_REPEATED_IN_ALL)


def _is_recursive(run: Run, function: Function, arguments: Arguments) -> bool:
    """Whether the call is under way, or was walked as part of a cycle that still is."""
    key, outer, times = _key(function, arguments.get(0)), None, 0
    for frame in run.frame.stack():
        is_same_code = frame.function is not None and frame.function.node is function.node
        times += is_same_code
        # A wrapper may call the same method of the object that it wraps.
        is_again = is_same_code and (times > 1 or _key(function, frame.receiver) == key)
        if is_again or key in run.walked_in_cycle.get(frame, ()):
            outer = frame
    for frame in run.frame.stack() if outer else ():
        if outer is None or frame is outer:
            break
        if frame not in run.cycles or run.cycles[frame].depth > outer.depth:
            run.cycles[frame] = outer
    return outer is not None


def note_return(run: Run, frame: Frame) -> None:
    inner = run.walked_in_cycle.pop(frame, set())
    if frame.function and (outer := run.cycles.pop(frame, None)):
        run.walked_in_cycle.setdefault(outer, set()).update(inner, [_key(frame.function, frame.receiver)])


def _key(function: Function, receiver: Values) -> object:
    """A closure that wraps another of the same code is a different function."""
    return function, *(made for made in objects(receiver) if made.cls or made.kind == "queue")
