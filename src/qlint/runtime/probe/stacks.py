"""Says where each thread and asyncio task of this process is."""

from __future__ import annotations

import inspect
import os
import sys
import threading
from collections.abc import Iterator
from types import FrameType

from .c_calls import CCall, current_c_call
from .frames import coroutine_frames, function_of, is_users, thread_frames
from .records import Kind, Stack
from .waits import is_blocked, is_idle_service, sleeping_loop

_EXIT_HANDLERS = {"threading._shutdown", "multiprocessing.util._exit_function"}


def read_stacks() -> list[Stack]:
    names = {thread.ident: thread.name for thread in threading.enumerate()}
    stacks: list[Stack] = []
    for ident, innermost in sorted(sys._current_frames().items()):
        if ident == threading.get_ident():
            continue
        name = names.get(ident, str(ident))
        frames = thread_frames(innermost)
        try:
            stacks += _thread_stacks(name, frames)
        except Exception:
            # The thread moved on while we read it, or this Python keeps its private state elsewhere.
            stacks.append(Stack(os.getpid(), "thread", name, None, None, None, is_blocked=False))
    return stacks


def _thread_stacks(name: str, frames: list[FrameType]) -> Iterator[Stack]:
    if is_idle_service(frames):
        return
    if sleeping := sleeping_loop(frames):
        loop, blocked = sleeping
        yield _stack("event loop", name, frames, blocked)
        for task in sorted(sys.modules["asyncio"].all_tasks(loop), key=id):
            yield _stack("task", task.get_name(), coroutine_frames(task.get_coro()), blocked)
    else:
        c_call = current_c_call(frames[0])
        yield _stack("thread", name, frames, is_blocked(frames, c_call), c_call)


def _stack(
    kind: Kind, name: str, frames: list[FrameType], blocked: bool, c_call: CCall | None = None
) -> Stack:
    is_exiting = any(function_of(frame) in _EXIT_HANDLERS for frame in frames)
    stack = Stack(os.getpid(), kind, name, None, None, None, blocked, is_exiting)
    depth = next((depth for depth, frame in enumerate(frames) if is_users(frame)), None)
    if depth is None:
        return stack
    stack = stack._replace(path=frames[depth].f_code.co_filename, line=frames[depth].f_lineno)
    if depth == 0:
        return stack._replace(call=c_call.name if c_call else None)
    callee = frames[depth - 1]
    return stack._replace(call=callee.f_code.co_qualname, unfinished=_unfinished(callee.f_locals.get("self")))


def _unfinished(queue: object) -> int | None:
    for attribute in ("unfinished_tasks", "_unfinished_tasks"):
        if isinstance(count := inspect.getattr_static(queue, attribute, None), int):
            return count
    return None
