"""A function written in C has no frame, so read which one a frame is calling from its source.

Only names, attributes and constants are looked up. None of the program's code is run.
"""

from __future__ import annotations

import ast
import dis
import inspect
import linecache
from itertools import islice
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    MemberDescriptorType,
    MethodDescriptorType,
    ModuleType,
)
from typing import NamedTuple

UNKNOWN = object()


class CCall(NamedTuple):
    name: str  # such as "SimpleQueue.get" or "time.sleep"
    receiver: object
    arguments: dict[int | str, object]  # by position or keyword; a value may be UNKNOWN


def current_expression(frame: FrameType) -> ast.AST | None:
    node = _current_node(frame.f_code, frame.f_lasti)
    # For entering a `with` or advancing a `for`, some versions point at the statement, some at its subject.
    if isinstance(node, ast.With) and len(node.items) == 1:
        return node.items[0].context_expr
    if isinstance(node, ast.For):
        return node.iter
    return node.value if isinstance(node, ast.Expr) else node


def current_c_call(frame: FrameType) -> CCall | None:
    node = current_expression(frame)
    arguments: dict[int | str, object] = {}
    is_iterating = dis.opname[frame.f_code.co_code[frame.f_lasti]] == "FOR_ITER"
    if isinstance(node, ast.Name | ast.Attribute) and not is_iterating:
        callee = _attribute(_value(node, frame), "__enter__")
    elif isinstance(node, ast.Call):
        callee = _value(node.func, frame)
        if any(isinstance(argument, ast.Starred) for argument in node.args):
            return None
        if callee is iter and len(node.args) == 2:
            callee = _value(node.args[0], frame)
        else:
            arguments.update(enumerate(_value(argument, frame) for argument in node.args))
            for keyword in node.keywords:
                if keyword.arg is None:
                    return None
                arguments[keyword.arg] = _value(keyword.value, frame)
    else:
        return None
    if not isinstance(callee, BuiltinFunctionType):
        return None
    return CCall(f"{_owner_name(callee)}.{callee.__name__}", callee.__self__, arguments)


def _owner_name(function: BuiltinFunctionType) -> str:
    owner = function.__self__
    if isinstance(owner, ModuleType):
        return owner.__name__
    defining = [base for base in type(owner).__mro__ if function.__name__ in vars(base)]
    return (defining[-1] if defining else type(owner)).__name__


def _current_node(code: CodeType, offset: int) -> ast.AST | None:
    """The source of the instruction at this offset."""
    first, last, start, end = next(islice(code.co_positions(), max(offset, 0) // 2, None))
    if first is None or last is None or start is None or end is None:
        return None
    # Columns count UTF-8 bytes.
    lines = [line.encode() for line in linecache.getlines(code.co_filename)[first - 1 : last]]
    if not lines:
        return None
    lines[-1] = lines[-1][:end]
    # An indented statement keeps its indentation, under an `if`, so that its `else` still lines up.
    is_indented = lines[0][:start].isspace()
    lines[0] = b"if 1:\n" + lines[0] if is_indented else lines[0][start:]
    try:
        [statement] = ast.parse(b"".join(lines)).body
    except (SyntaxError, ValueError):
        return None
    return statement.body[0] if is_indented and isinstance(statement, ast.If) else statement


def _value(node: ast.expr, frame: FrameType) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Attribute):
        return _attribute(_value(node.value, frame), node.attr)
    if isinstance(node, ast.Name):
        for scope in (frame.f_locals, frame.f_globals, frame.f_builtins):
            if node.id in scope:
                return scope[node.id]
    return UNKNOWN


def _attribute(owner: object, name: str) -> object:
    if owner is UNKNOWN:
        return UNKNOWN
    found = inspect.getattr_static(owner, name, UNKNOWN)
    if not isinstance(found, MethodDescriptorType | MemberDescriptorType):
        return found
    try:
        return found.__get__(owner, type(owner))
    except (AttributeError, TypeError):
        return UNKNOWN
