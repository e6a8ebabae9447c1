"""Code that Python itself may call on behalf of any thread that runs, though no running code names it."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from types import FunctionType, MethodType
from typing import Any

from .frames import is_users_class, is_users_file

_HOOKS = (
    ("threading", "excepthook"),
    ("sys", "excepthook"),
    ("sys", "unraisablehook"),
    ("warnings", "showwarning"),
)


def implicit_callbacks() -> Iterator[object]:
    yield from gc.callbacks
    for module, name in _HOOKS:
        yield getattr(sys.modules.get(module), name, None)
    # The object that one waits for may be dropped along with something that holds it, unnamed.
    finalize = getattr(sys.modules.get("weakref"), "finalize", None)
    for info in list(getattr(finalize, "_registry", {}).values()):
        yield from (info.func, info.args, info.kwargs)


def is_planted(value: Any) -> bool:
    """Whether it may run the program's code, even in a standard module, as a patched `time.sleep` does."""
    kind = type(value)
    if kind is FunctionType:
        return is_users_file(value.__code__.co_filename) or is_planted(vars(value).get("__wrapped__"))
    if issubclass(kind, type):
        return is_users_class(value)
    if kind in (MethodType, classmethod, staticmethod):
        return is_planted(value.__func__)
    return kind.__name__ == "partial" or kind.__module__ == "unittest.mock" or is_users_class(kind)
