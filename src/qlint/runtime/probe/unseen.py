"""What running code holds outside its variables: on the interpreter's stack, and in its context."""

from __future__ import annotations

import ast
import gc
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType

from . import source
from .hooks import is_planted

# What these return is no longer where it came from.
_TAKES = frozenset({"pop", "popleft", "popitem", "get", "get_nowait", "next", "result"})


def hides_objects(frame: FrameType) -> bool:
    """Whether a `for`, a `with` or a half-evaluated expression may hold what no variable leads to."""
    calls = (node for subject in _subjects(frame) for node in ast.walk(subject) if isinstance(node, ast.Call))
    return not all(_makes_nothing_new(call.func, frame) for call in calls)


def _subjects(frame: FrameType) -> Iterator[ast.AST]:
    nodes = source.around(frame)
    loops = (loop for node in nodes for loop in getattr(node, "generators", [node]))
    iterated = (loop.iter for loop in loops if isinstance(loop, ast.For | ast.AsyncFor | ast.comprehension))
    yield from (subject for subject in iterated if subject not in nodes)
    yield from source.open_contexts(frame)
    for outer, inner in pairwise(nodes):
        if isinstance(outer, ast.expr) and not isinstance(outer, ast.BoolOp | ast.IfExp):
            parts = (part for part in ast.iter_child_nodes(outer) if isinstance(part, ast.expr | ast.keyword))
            yield from (part for part in parts if source.start_of(part) < source.start_of(inner))


def _makes_nothing_new(callee: ast.expr, frame: FrameType) -> bool:
    """The standard library's `range()` or `open()` holds only its arguments."""
    if getattr(callee, "attr", getattr(callee, "id", None)) in _TAKES:
        return False
    if isinstance(callee, ast.Attribute) and isinstance(callee.value, ast.Call):
        return True  # that call decides
    function = source.value(callee, frame)
    return function is not source.UNKNOWN and not is_planted(function)


def values_of(variables: list[object]) -> Iterator[object]:
    """Of these context variables and their neighbours, in any context. Python has no list of contexts."""
    for holder in gc.get_referrers(*variables):
        if type(holder).__name__.startswith("hamt"):
            yield from gc.get_referents(holder)
