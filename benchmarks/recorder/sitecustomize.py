"""Writes down each queue operation of the program in $RECORD_FOLDER, as a line of JSON in $RECORD_LOG.

With this folder on PYTHONPATH, every Python process of the program runs it first. A line is written before
its operation begins, so a program that hangs has already said where.
"""

from __future__ import annotations

import asyncio
import functools
import json
import multiprocessing.process
import multiprocessing.queues
import multiprocessing.synchronize
import os
import queue
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from types import FrameType
from typing import Any

FOLDER = os.environ["RECORD_FOLDER"] + os.sep
LOG = os.open(os.environ["RECORD_LOG"], os.O_WRONLY | os.O_APPEND)
METHODS = ("put", "put_nowait", "get", "get_nowait", "task_done", "join", "empty", "full", "qsize")
Line = tuple[str, int]


class Actor:
    def __init__(self, kind: str, start: list[Line], stands_for: Actor | None = None) -> None:
        self.kind, self.start = kind, start  # the calls under way when it was started, if they are known
        self.stands_for = stands_for  # who awaits it, if it may be seen as a part of that one
        self.held: list[Line | None] = []  # where each of its locks was made

    def chain(self) -> list[Actor]:
        return [self, *(self.stands_for.chain() if self.stands_for else ())]


local = threading.local()
local.actor = Actor("main", [])
tasks: weakref.WeakKeyDictionary[Any, Actor] = weakref.WeakKeyDictionary()
written: set[str] = set()


def current() -> Actor:
    if not asyncio._get_running_loop():
        return vars(local).setdefault("actor", Actor("thread", []))
    if task := asyncio.current_task():
        return tasks.setdefault(task, Actor("task", []))
    return vars(local).setdefault("callbacks", Actor("task", []))  # the model counts these as tasks


def frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename != __file__:
            yield frame
        frame = frame.f_back


def is_own(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(FOLDER)


def line_of(frame: FrameType) -> Line:
    return frame.f_code.co_filename, frame.f_lineno


def stack() -> list[Line]:
    return [line_of(frame) for frame in frames() if is_own(frame)]


def maker(made: object) -> Line | None:
    """The line that makes an object, outside the constructors of its own class."""
    for frame in filter(is_own, frames()):
        if not (frame.f_code.co_name == "__init__" and frame.f_locals.get("self") is made):
            return line_of(frame)
    return None


def wraps(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Replace a method with a function that is given the original first."""

    def replace(replacement: Callable[..., Any]) -> None:
        original = getattr(owner, name)

        @functools.wraps(original)
        def method(*arguments: Any, **keywords: Any) -> Any:
            return replacement(original, *arguments, **keywords)

        setattr(owner, name, method)

    return replace


def note_making(original: Any, self: Any, /, *arguments: Any, **keywords: Any) -> None:
    self._made_at = maker(self)
    original(self, *arguments, **keywords)


def note_operation(original: Any, self: Any, /, *arguments: Any, **keywords: Any) -> Any:
    caller = sys._getframe(2)
    if is_own(caller) and getattr(self, "_made_at", None):
        actors = current().chain()
        record = {
            "at": line_of(caller),
            "method": original.__name__.removesuffix("_nowait"),
            "made": self._made_at,
            "actors": [(actor.kind, actor.start) for actor in actors],
            "locks": sorted({made for actor in actors for made in actor.held if made}),
        }
        if (text := json.dumps(record)) not in written:
            written.add(text)
            os.write(LOG, f"{text}\n".encode())
    return original(self, *arguments, **keywords)


def watch_queues() -> None:
    queue.SimpleQueue = queue._PySimpleQueue  # the one written in C cannot be changed
    shared = (multiprocessing.queues.Queue, multiprocessing.queues.SimpleQueue)
    for kind in (queue.Queue, queue.SimpleQueue, asyncio.Queue, *shared):
        wraps(kind, "__init__")(note_making)
    for kind in (
        queue.Queue,
        queue.SimpleQueue,
        asyncio.Queue,
        *shared,
        multiprocessing.queues.JoinableQueue,
    ):
        for name in vars(kind).keys() & METHODS:
            wraps(kind, name)(note_operation)
    for kind in (*shared, multiprocessing.synchronize.SemLock):
        wraps(kind, "__getstate__")(lambda original, self: (original(self), self._made_at))
        wraps(kind, "__setstate__")(restore)


def restore(original: Any, self: Any, state: tuple[Any, Line | None]) -> None:
    inner, self._made_at = state
    original(self, inner)


def acquired(lock: Any, result: Any) -> Any:
    if result:
        current().held.append(lock._made_at)
    return result


def released(lock: Any) -> None:
    if lock._made_at in (held := current().held):
        held.remove(lock._made_at)


class WatchedLock:
    def __init__(self, lock: Any) -> None:
        self._lock, self._made_at = lock, maker(self)

    def acquire(self, *arguments: Any, **keywords: Any) -> Any:
        return acquired(self, self._lock.acquire(*arguments, **keywords))

    def release(self) -> None:
        released(self)
        self._lock.release()

    __enter__ = acquire

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_lock"), name)


def make_lock(original: Any) -> Any:
    caller = sys._getframe(2)
    if isinstance(caller.f_locals.get("self"), threading.Condition):
        caller = next(frame for frame in frames() if frame is not caller)
    is_field = caller.f_code.co_filename == "<string>"  # of a dataclass
    return WatchedLock(original()) if is_own(caller) or is_field else original()


def acquire(original: Any, self: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return acquired(self, original(self, *arguments, **keywords))


async def acquire_in_task(original: Any, self: Any) -> Any:
    return acquired(self, await original(self))


def release(original: Any, self: Any, /, *arguments: Any) -> Any:
    released(self)
    return original(self, *arguments)


def bind_methods(original: Any, self: Any) -> None:
    self.acquire = lambda *arguments, **options: acquired(self, self._semlock.acquire(*arguments, **options))
    self.release = lambda: released(self) or self._semlock.release()


def watch_locks() -> None:
    for name in ("Lock", "RLock"):
        wraps(threading, name)(make_lock)
    between_processes = multiprocessing.synchronize.SemLock
    for kind in (threading.Semaphore, asyncio.Lock, asyncio.Semaphore, between_processes):
        wraps(kind, "__init__")(note_making)
    for kind in (threading.Semaphore, between_processes):
        wraps(kind, "__enter__")(acquire)
    wraps(threading.Semaphore, "acquire")(acquire)
    wraps(between_processes, "__exit__")(release)
    wraps(between_processes, "_make_methods")(bind_methods)
    for kind in (asyncio.Lock, asyncio.Semaphore):
        wraps(kind, "acquire")(acquire_in_task)
    for kind in (threading.Semaphore, threading.BoundedSemaphore, asyncio.Lock, asyncio.Semaphore):
        wraps(kind, "release")(release)


def note_start(original: Any, self: Any) -> None:
    self._started_at = stack() if is_own(sys._getframe(2)) else []  # a pool's worker serves any caller
    original(self)


def begin(kind: str, original: Any, self: Any, /, *arguments: Any, **keywords: Any) -> Any:
    local.actor = Actor(kind, getattr(self, "_started_at", []))
    return original(self, *arguments, **keywords)


def submit(original: Any, self: Any, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    is_offloaded = sys._getframe(2).f_code.co_name == "run_in_executor"
    actor = Actor("thread", [] if is_offloaded else stack(), current() if is_offloaded else None)

    def run() -> Any:
        local.actor = actor
        return function(*arguments, **keywords)

    return original(self, run)


def create_task(original: Any, /, *arguments: Any, **keywords: Any) -> Any:
    callers = []
    for frame in frames():
        if is_own(frame):
            break
        callers.append(frame.f_code.co_name)
    is_awaited = not {"run", "run_until_complete", "wait_for", "shield"}.isdisjoint(callers[:4])
    is_direct = "_run" not in callers
    task = original(*arguments, **keywords)
    tasks[task] = Actor("task", stack() if is_direct else [], current() if is_awaited else None)
    return task


def watch_actors() -> None:
    process = multiprocessing.process.BaseProcess
    for kind in (threading.Thread, process):
        wraps(kind, "start")(note_start)
    wraps(threading.Thread, "_bootstrap_inner")(functools.partial(begin, "thread"))
    wraps(process, "_bootstrap")(functools.partial(begin, "process"))
    wraps(ThreadPoolExecutor, "submit")(submit)
    wraps(asyncio.BaseEventLoop, "create_task")(create_task)


def keep_off_the_network(event: str, arguments: tuple[Any, ...]) -> None:
    is_sending = event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple)
    if is_sending or event in ("socket.getaddrinfo", "socket.gethostbyname"):
        raise PermissionError("a recorded program has no network")


sys.addaudithook(keep_off_the_network)
watch_queues()
watch_locks()
watch_actors()
os.write(LOG, b"\n")
