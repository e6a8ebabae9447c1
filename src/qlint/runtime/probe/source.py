"""Reads what a frame is doing from its source.

Only names, attributes, constants and plain subscripts are looked up. None of the program's code is run.
"""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from opcode import opname
from types import CodeType, FrameType, MemberDescriptorType, MethodDescriptorType
from typing import Any

UNKNOWN = object()
_WITH = (ast.With, ast.AsyncWith)


@lru_cache(maxsize=64)
def _read(path: str) -> tuple[list[bytes], ast.AST] | None:
    try:
        with open(path, "rb") as file:
            content = file.read()
        return content.splitlines(), ast.parse(content)
    except (OSError, SyntaxError, ValueError, RecursionError):
        return None


def nodes_in(path: str) -> Iterator[Any]:
    found = _read(path)
    return ast.walk(found[1]) if found else iter(())


def text_of(frame: FrameType, node: ast.expr) -> str | None:
    found = _read(frame.f_code.co_filename)
    if not found or node.lineno != node.end_lineno:
        return None
    return found[0][node.lineno - 1][node.col_offset : node.end_col_offset].decode(errors="replace")


def operation(code: CodeType, offset: int) -> str:
    return opname[code.co_code[max(offset, 0)]]


@lru_cache(maxsize=1024)
def _around(code: CodeType, path: str, offset: int) -> list[Any]:
    """The nodes that hold the instruction, from the outermost in its function to the innermost."""
    first, last, start, end = next(islice(code.co_positions(), max(offset, 0) // 2, None))
    found = _read(path)
    if not found or first is None or last is None or start is None or end is None:
        return []

    def holding(node: Any) -> Iterator[Any]:
        for child in ast.iter_child_nodes(node):
            if not hasattr(child, "lineno"):
                yield from holding(child)
            elif start_of(child) <= (first, start) and (last, end) <= _end(child):
                yield child

    nodes: list[Any] = []
    node: Any = found[1]
    while node := next(holding(node), None):
        is_scope = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        nodes = [node] if is_scope else [*nodes, node]
    return nodes


def start_of(node: Any) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _end(node: Any) -> tuple[int, int]:
    return node.end_lineno, node.end_col_offset


def around(frame: FrameType) -> list[Any]:
    return _around(frame.f_code, frame.f_code.co_filename, frame.f_lasti)


def current_expression(frame: FrameType) -> ast.AST | None:
    node = next(reversed(around(frame)), None)
    # For entering a `with` or advancing a `for`, some versions point at the statement, some at its subject.
    if isinstance(node, _WITH):
        return node.items[min(_entered_so_far(frame), len(node.items) - 1)].context_expr
    if isinstance(node, ast.For):
        return node.iter
    return node.value if isinstance(node, ast.Expr) else node


def _entered_so_far(frame: FrameType) -> int:
    """How many of the items of a `with`, which all share the statement's position."""
    code, now = frame.f_code, frame.f_lasti // 2
    positions = list(islice(code.co_positions(), now + 1))
    same = (index for index, position in enumerate(positions) if position == positions[now])
    return max(sum(operation(code, index * 2).startswith("BEFORE_") for index in same) - 1, 0)


def open_contexts(frame: FrameType) -> Iterator[ast.expr]:
    """The subjects of the `with` statements that the frame has entered and not left."""
    current = current_expression(frame)
    for statement in (node for node in around(frame) if isinstance(node, _WITH)):
        for item in statement.items:
            if item.context_expr is current or item.context_expr in around(frame):
                return
            yield item.context_expr


def catches(frame: FrameType, exception: str) -> bool:
    """Whether the instruction is under a handler, or a `suppress()`, that names this class."""
    nodes = around(frame)
    attempts = (node for node in nodes if isinstance(node, ast.Try) and any(s in nodes for s in node.body))
    named = [*(handler.type for node in attempts for handler in node.handlers), *open_contexts(frame)]
    parts = (part for expression in named if expression for part in ast.walk(expression))
    return any(isinstance(part, ast.Name) and part.id == exception for part in parts)


def value(node: ast.AST | None, frame: FrameType) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Attribute):
        return attribute(value(node.value, frame), node.attr)
    if isinstance(node, ast.Subscript):
        return _element(value(node.value, frame), value(node.slice, frame))
    if isinstance(node, ast.Name):
        for scope in (frame.f_locals, frame.f_globals, frame.f_builtins):
            if node.id in scope:
                return scope[node.id]
    return UNKNOWN


def _element(owner: Any, key: Any) -> object:
    if isinstance(owner, dict) and type(key) in (str, int):
        return dict.get(owner, key, UNKNOWN)
    is_there = type(owner) in (list, tuple) and type(key) is int and -len(owner) <= key < len(owner)
    return owner[key] if is_there else UNKNOWN


def attribute(owner: object, name: str) -> object:
    if owner is UNKNOWN:
        return UNKNOWN
    found = inspect.getattr_static(owner, name, UNKNOWN)
    if isinstance(found, property):
        return UNKNOWN
    if not isinstance(found, MethodDescriptorType | MemberDescriptorType):
        return found
    try:
        return found.__get__(owner, type(owner))
    except (AttributeError, TypeError):
        return UNKNOWN
