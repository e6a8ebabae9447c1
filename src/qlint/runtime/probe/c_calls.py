"""A function written in C has no frame, so read which one a frame is calling from its source."""

from __future__ import annotations

import ast
from types import BuiltinFunctionType, FrameType, ModuleType
from typing import NamedTuple

from . import source


class CCall(NamedTuple):
    name: str  # such as "SimpleQueue.get" or "time.sleep"
    receiver: object
    arguments: dict[int | str, object]  # by position or keyword; a value may be `source.UNKNOWN`


def current_c_call(frame: FrameType) -> CCall | None:
    node = source.current_expression(frame)
    arguments: dict[int | str, object] = {}
    is_iterating = source.operation(frame.f_code, frame.f_lasti) == "FOR_ITER"
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and not is_iterating:
        callee = source.attribute(source.value(node, frame), "__enter__")
    elif isinstance(node, ast.Call):
        callee = source.value(node.func, frame)
        if callee is iter and len(node.args) == 2:
            callee = source.value(node.args[0], frame)
        elif any(isinstance(argument, ast.Starred) for argument in node.args):
            return None
        else:
            arguments.update(enumerate(source.value(argument, frame) for argument in node.args))
            for keyword in node.keywords:
                if keyword.arg is None:
                    return None
                arguments[keyword.arg] = source.value(keyword.value, frame)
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
