"""Remembers where each thread was made, and where each worker returned. It keeps no object alive."""

from __future__ import annotations

import sys
from _thread import get_ident
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from types import CodeType, FrameType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, ref

from . import source
from .frames import is_users_file, nearest_users, place
from .patches import Patches
from .reach import is_waitable
from .workers import Process

JOB = "an executor's job"
_MOST_CALLS_BEFORE_THE_PROGRAMS = 24
_KEPT_FOR_EACH_LINE = 16


class Origin(NamedTuple):
    place: tuple[str, int] | None
    test: str | None


class Return(NamedTuple):
    name: str
    code: CodeType
    line: int
    global_names: dict[str, Any]
    had: list[ref[Any]]  # the queues, locks and the like in its variables, and in their attributes

    def has_had(self, target: object) -> bool:
        is_global = any(self.global_names.get(name) is target for name in self.code.co_names)
        return is_global or any(held() is target for held in self.had)


origins: WeakKeyDictionary[Any, Origin] = WeakKeyDictionary()
profiled: set[int] = set()  # the threads in which we wait for the program's first call
_returns: dict[tuple[CodeType, int], deque[Return]] = {}


def returns_with(target: object) -> list[Return]:
    return [each for alike in list(_returns.values()) for each in tuple(alike) if each.has_had(target)]


def forget() -> None:
    _returns.clear()


def note_return(name: str, frame: FrameType) -> None:
    code = frame.f_code
    if not source.operation(code, frame.f_lasti).startswith("RETURN"):
        return  # it raised
    # This runs in the program's own thread, which must not die of an object that cannot be read.
    with suppress(Exception):
        variables = list(frame.f_locals.values())
        inner = [held for each in variables for held in _plain_attributes(each)]
        had = [ref(each) for each in (*variables, *inner) if is_waitable(type(each))]
        alike = _returns.setdefault((code, frame.f_lineno), deque(maxlen=_KEPT_FOR_EACH_LINE))
        alike.append(Return(name, code, frame.f_lineno, frame.f_globals, had))


def _plain_attributes(value: Any) -> list[Any]:
    kind: Any = type(value)
    if kind.__dictoffset__ == 0 or kind.__getattribute__ is not object.__getattribute__:
        return []
    try:
        return list(object.__getattribute__(value, "__dict__").values())
    except AttributeError:
        return []  # an asyncio future has attributes, and does not show them


def _noting_return(run: Callable[..., Any], name_of: Callable[[Any], str]) -> Callable[..., Any]:
    """A frame knows its last line even after it has returned, so one look at the first call is enough."""

    @wraps(run)
    def noting(*arguments: Any) -> Any:
        first: list[FrameType] = []
        patience = _MOST_CALLS_BEFORE_THE_PROGRAMS

        def look(frame: FrameType, event: str, _: object) -> None:
            nonlocal patience
            patience -= event == "call"
            if event == "call" and is_users_file(frame.f_code.co_filename):
                first.append(frame)
            if first or not patience:
                sys.setprofile(None)
                profiled.discard(get_ident())

        # A pool's thread may still be looking for itself when its first job begins.
        if sys.getprofile() is None or get_ident() in profiled:
            profiled.add(get_ident())
            sys.setprofile(look)
        try:
            return run(*arguments)
        finally:
            if sys.getprofile() is look:
                sys.setprofile(None)
            profiled.discard(get_ident())
            if first:
                note_return(name_of(arguments[0]), first[0])
                first.clear()

    return noting


def keep_history(patches: Patches) -> None:
    def on_threading(threading: Any) -> None:
        initialise, bootstrap = threading.Thread.__init__, threading.Thread._bootstrap_inner

        @wraps(initialise)
        def init(self: Any, *arguments: Any, **keywords: Any) -> None:
            initialise(self, *arguments, **keywords)
            frame = nearest_users(sys._getframe(1))
            while frame and frame.f_code.co_name == "__init__" and frame.f_locals.get("self") is self:
                frame = nearest_users(frame.f_back)
            origins[self] = Origin(frame and place(frame), Process.test)

        patches.replace(threading.Thread, "__init__", init)
        patches.replace(threading.Thread, "_bootstrap_inner", _noting_return(bootstrap, _name_of_thread))

    def on_executors(executors: Any) -> None:
        patches.replace(executors._WorkItem, "run", _noting_return(executors._WorkItem.run, lambda _: JOB))

    patches.on_import("threading", on_threading)
    patches.on_import("concurrent.futures.thread", on_executors)


def _name_of_thread(thread: Any) -> str:
    return f"thread {thread._name}"
