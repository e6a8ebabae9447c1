"""The threads and asyncio tasks of this process, each with its frames and what it waits on."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from . import source, waits
from .c_calls import CCall, current_c_call
from .frames import coroutine_frames, function_of, is_harness_file, lineage, thread_frames
from .records import Kind
from .waits import Slumber, Wait
from .workers import Process, threads_by_ident

hidden_threads: set[int] = set()  # qlint's own


class Actor:
    wait: Wait | None = None  # None for one that can go on by itself
    call: CCall | None = None
    slumber: Slumber | None = None
    handle: Any = None  # its Thread or Task
    host: Actor | None = None  # the thread of a task's loop
    is_resting = False
    is_service = False  # one of multiprocessing's helpers, which waits for work

    def __init__(self, kind: Kind, name: str, ident: int, frames: list[FrameType]) -> None:
        self.kind, self.name, self.ident, self.frames = kind, name, ident, frames

    @property
    def is_main(self) -> bool:
        return self.kind != "task" and self.ident == Process.main_thread

    @property
    def is_daemon(self) -> bool:
        if self.is_main or self.kind == "task":
            return not self.is_main
        declared = source.attribute(self.handle, "daemon")  # a subclass may hide the property with a value
        return declared if isinstance(declared, bool) else getattr(self.handle, "_daemonic", True)

    @property
    def native_id(self) -> int:
        thread = self.host or self
        return os.getpid() if thread.is_main else getattr(thread.handle, "_native_id", None) or 0

    @property
    def is_listed(self) -> bool:
        """A task says nothing new while its loop's thread is held up."""
        return not self.is_service and not (self.host and not self.host.slumber)

    def holdings(self) -> Iterator[tuple[object, FrameType, ast.expr]]:
        """What it is inside a `with` of, and where. A condition stands for its lock, until waited on."""
        waited_on = [f.f_locals.get("self") for f in self.frames if f.f_code.co_qualname == "Condition.wait"]
        for frame in self.frames:
            for subject in source.open_contexts(frame):
                held = source.value(subject, frame)
                if not any(held is condition for condition in waited_on):
                    is_condition = not lineage(type(held)).isdisjoint(_CONDITIONS)
                    yield (source.attribute(held, "_lock") if is_condition else held), frame, subject


_CONDITIONS = ("threading.Condition", "asyncio.locks.Condition")


def read_actors() -> list[Actor]:
    actors: list[Actor] = []
    threads = threads_by_ident()
    running = sys._current_frames()
    for ident in tuple(hidden_threads):
        running.pop(ident, None)  # this very frame would hold itself, and with it the program's frames
    for ident, innermost in sorted(running.items()):
        if _is_harness(ident, innermost, threads.get(ident)):
            continue
        thread = Actor("thread", Process.name_of(ident), ident, thread_frames(innermost))
        thread.handle = threads.get(ident)
        try:
            actors += _read_thread(thread)
        except Exception:
            # The thread moved on while we read it, or this Python keeps its private state elsewhere.
            thread.kind, thread.wait, thread.slumber = "thread", None, None
            actors.append(thread)
    return actors


def python_threads() -> tuple[int, ...]:
    """The kernel's id of each but qlint's own, or 0 where that is not known."""
    threads = threads_by_ident()
    return tuple(
        os.getpid() if ident == Process.main_thread else getattr(threads.get(ident), "_native_id", None) or 0
        for ident in sys._current_frames().keys() - hidden_threads
    )


def _is_harness(ident: int, innermost: FrameType, thread: Any) -> bool:
    """A test runner's own threads: its timer for a timeout, and its link to the process that leads it."""
    if ident == Process.main_thread:
        return False
    timed = getattr(source.attribute(thread, "function"), "__code__", None)
    frame = innermost
    while frame.f_back:
        frame = frame.f_back
    return is_harness_file(frame.f_code.co_filename) or bool(timed and is_harness_file(timed.co_filename))


def _read_thread(thread: Actor) -> list[Actor]:
    frames = thread.frames
    if thread.is_main and Process.is_ending:
        thread.wait, thread.frames = Wait("exit", None, ()), []
    elif waits.is_idle_service(frames):
        served = waits.manager_served(frames)
        thread.is_service, thread.wait = True, None if served and served[1] else Wait("process")
    elif slumber := waits.sleeping_loop(frames):
        thread.kind, thread.slumber, thread.is_resting = "event loop", slumber, not slumber.is_listening
        thread.wait = Wait("worker", slumber.until, ())
        return [thread, *_tasks(thread, slumber.loop)]
    else:
        thread.call = current_c_call(frames[0])
        if waits.is_blocked(frames, thread.call):
            thread.wait = waits.wait_of(frames, thread.call)
        else:
            thread.is_resting = waits.is_resting(frames, thread.call)
        # The tasks of a loop whose thread is held up inside one of them.
        loops = [f.f_locals["self"] for f in frames if function_of(f).endswith(".BaseEventLoop._run_once")]
        return [thread, *(task for loop in loops[:1] for task in _tasks(thread, loop))]
    return [thread]


def _tasks(host: Actor, loop: Any) -> Iterator[Actor]:
    for handle in sorted(sys.modules["asyncio"].all_tasks(loop), key=id):
        if getattr(handle.get_coro(), "cr_running", False):
            continue  # its frames are among its thread's
        task = Actor("task", f"task {handle.get_name()}", host.ident, coroutine_frames(handle.get_coro()))
        task.handle, task.host, task.is_resting = handle, host, True
        task.wait = waits.wait_of(task.frames, None)
        if task.wait.target is None:
            task.wait = Wait("work", handle._fut_waiter, waits.ANSWERS)
        yield task
