"""Keeps walking finite. Recursion is walked once, and a spent budget leaves a gap."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from qlint.interpret.run import Run
from qlint.model.gaps import Cause
from qlint.model.locks import is_reentrant
from qlint.model.scopes import Frame, Namespace
from qlint.model.values import (
    Arguments,
    Function,
    Values,
    objects,
)
from qlint.syntax import nodes as n

MAX_DEPTH = 200
# The events that may be spent on code that has been walked before: so many, and so many for each new one.
# A script's calls all count. A package has more ways in, and each shows less.
REPEATS_IN_SCRIPTS, REPEATS_IN_PACKAGES = (20_000, 10), (4_000, 1)
REPEATS_FOR_EACH_ACTOR = 100  # beyond those, so that the last actor is not starved by the first
MAX_REPEATS = 200_000  # for all together, so that repeats never take a program to the limit on its events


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
    under_way = 0 if run.repeating_since is None else run.clock - run.repeating_since
    if run.is_draft or run.repeated + under_way > MAX_REPEATS:
        return True
    if run.repeating_since is None:
        return False
    is_used_up = run.place.actor.repeated + under_way > REPEATS_FOR_EACH_ACTOR
    return is_used_up and is_overdrawn(run, run.frame.namespace, under_way)


def is_overdrawn(run: Run, namespace: Namespace, under_way: int = 0) -> bool:
    repeated = run.repeated + under_way
    fixed, for_each = REPEATS_IN_PACKAGES if namespace.is_packaged else REPEATS_IN_SCRIPTS
    return repeated > fixed + for_each * (run.clock - repeated)


@contextmanager
def repeating(run: Run, is_repeat: object) -> Iterator[None]:
    is_outermost = is_repeat and run.repeating_since is None
    if is_outermost:
        run.repeating_since = began = run.clock
    yield
    if is_outermost:
        run.place.actor.repeated += run.clock - began
        run.repeated, run.repeating_since = run.repeated + run.clock - began, None


def _is_recursive(run: Run, function: Function, arguments: Arguments) -> bool:
    """Whether the call is under way, or was walked as part of a cycle that still is."""
    key, outer, times = _key(function, arguments.get(0)), None, 0
    for frame in run.frame.stack():
        is_same_code = frame.function is not None and frame.function.node is function.node
        times += is_same_code
        # A wrapper may call the same code for an object of another class.
        is_again = is_same_code and (times > 1 or _key(function, frame.receiver) == key)
        if is_again and times == 1 and _holds_more(run, frame):
            continue  # it may come to that lock again
        if is_again or key in run.walked_in_cycle.get(frame, ()):
            outer = frame
    for frame in run.frame.stack() if outer else ():
        if outer is None or frame is outer:
            break
        if frame not in run.cycles or run.cycles[frame].depth > outer.depth:
            run.cycles[frame] = outer
    if outer and outer.function and outer.function.node is function.node:
        outer.is_recursive = True
    return outer is not None


def _holds_more(run: Run, frame: Frame) -> bool:
    """Whether a lock that is not reentrant has been taken since this call began."""
    taken = (lock for lock in objects(run.locks, "lock") if frame.call and lock not in frame.call.locks)
    return not all(map(is_reentrant, taken))


def note_return(run: Run, frame: Frame) -> None:
    inner = run.walked_in_cycle.pop(frame, set())
    if frame.function and (outer := run.cycles.pop(frame, None)):
        run.walked_in_cycle.setdefault(outer, set()).update(inner, [_key(frame.function, frame.receiver)])


def _key(function: Function, receiver: Values) -> object:
    """A closure that wraps another of the same code is a different function."""
    return function, *{made.cls: None for made in objects(receiver) if made.cls}
