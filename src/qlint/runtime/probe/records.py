"""What the probe tells the watcher."""

from __future__ import annotations

from typing import Literal, NamedTuple

Kind = Literal["thread", "event loop", "task"]  # an event loop is a thread that sleeps in one


class Stack(NamedTuple):
    """Where one thread or asyncio task is."""

    pid: int
    kind: Kind
    name: str
    path: str | None  # of the innermost frame outside the standard library, if there is one
    line: int | None
    call: str | None  # what that frame is calling, such as "Queue.get"
    is_blocked: bool  # in a wait with no timeout, which only another part of the program can end
    is_exiting: bool = False  # the main code is over, and Python waits for threads or processes
    unfinished: int | None = None  # of the queue being called


class Failure(NamedTuple):
    """An exception that ended a thread, task or process."""

    pid: int
    exception: str
    message: str
    path: str | None
    line: int | None


class Sample(NamedTuple):
    """One process at one moment."""

    request: int
    sampler_thread: int  # the kernel's id of the one thread that is not the program's
    stacks: tuple[Stack, ...] = ()
    failed_tasks: tuple[Failure, ...] = ()
    has_alarm: bool = False  # a timer's signal can end any wait
