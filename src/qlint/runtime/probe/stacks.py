"""Says where each thread and asyncio task of this process is."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from types import FrameType

from .c_calls import CCall, current_c_call
from .frames import coroutine_frames, function_of, is_users, module_of, thread_frames
from .queues import queue_state
from .records import Kind, Stack
from .waits import is_blocked, is_idle_service, sleeping_loop
from .workers import worker_name

_EXIT_HANDLERS = {"threading._shutdown", "multiprocessing.util._exit_function"}
_POOL_MODULES = {"concurrent.futures.process", "multiprocessing.pool"}


def read_stacks() -> list[Stack]:
    names = {thread.ident: worker_name(thread) for thread in threading.enumerate()}
    stacks: list[Stack] = []
    for ident, innermost in sorted(sys._current_frames().items()):
        if ident == threading.get_ident():
            continue
        name = names.get(ident, f"thread {ident}")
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
            yield _stack("task", f"task {task.get_name()}", coroutine_frames(task.get_coro()), blocked)
    else:
        c_call = current_c_call(frames[0])
        yield _stack("thread", name, frames, is_blocked(frames, c_call), c_call)


def _stack(
    kind: Kind, name: str, frames: list[FrameType], blocked: bool, c_call: CCall | None = None
) -> Stack:
    is_exiting = any(function_of(frame) in _EXIT_HANDLERS for frame in frames)
    stack = Stack(os.getpid(), kind, name, None, None, None, blocked, is_exiting)
    users = [frame for frame in frames if is_users(frame)]
    if not users:
        return _without_users_code(stack, frames)
    (path, line), *callers = ((frame.f_code.co_filename, frame.f_lineno) for frame in users)
    stack = stack._replace(path=path, line=line, callers=tuple(callers))
    if depth := frames.index(users[0]):
        callee = frames[depth - 1]
        call, receiver = callee.f_code.co_qualname, callee.f_locals.get("self")
    elif c_call:
        call, receiver = c_call.name, c_call.receiver
    else:
        return stack
    return stack._replace(call=call, queue=queue_state(receiver, call.rpartition(".")[2], users[0]))


def _without_users_code(stack: Stack, frames: list[FrameType]) -> Stack:
    """A queue's method can be all that a thread or task runs, as in a manager or under to_thread()."""
    if any(module_of(frame) in _POOL_MODULES for frame in frames):
        return stack
    for callee, frame in zip([None, *frames], frames, strict=False):
        is_feeder = function_of(frame) == "multiprocessing.queues.Queue._feed"
        if is_feeder and callee and module_of(callee) == "multiprocessing.connection":
            return stack._replace(call=frame.f_code.co_qualname)
        if queue := queue_state(frame.f_locals.get("self"), frame.f_code.co_name, None):
            return stack._replace(call=frame.f_code.co_qualname, queue=queue)
    return stack
