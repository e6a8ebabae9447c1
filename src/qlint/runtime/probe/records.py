"""What the probe tells the watcher."""

from __future__ import annotations

from typing import Literal, NamedTuple

Kind = Literal["thread", "event loop", "task"]  # an event loop is a thread that sleeps in one


class QueueState(NamedTuple):
    """A queue that is being called. None stands for what cannot be read."""

    name: str | None
    queued: int | None = None
    unfinished: int | None = None


class Stack(NamedTuple):
    """Where one thread or asyncio task is."""

    pid: int
    kind: Kind
    name: str  # such as "the main thread" or "task Task-2"
    path: str | None  # of the innermost frame outside the standard library, if there is one
    line: int | None
    call: str | None  # what that frame is calling, such as "Queue.get"
    is_blocked: bool  # in a wait with no timeout, which only another part of the program can end
    is_exiting: bool = False  # the main code is over, and Python waits for threads or processes
    queue: QueueState | None = None
    callers: tuple[tuple[str, int], ...] = ()  # path and line of the program's other frames, innermost first


class Failure(NamedTuple):
    """What ended a thread, task or process."""

    pid: int
    name: str
    exception: str  # for a process that raised none, its signal or exit status
    message: str
    path: str | None
    line: int | None


class Sample(NamedTuple):
    """One process at one moment."""

    request: int
    sampler_thread: int  # the kernel's id of the one thread that is not the program's
    stacks: tuple[Stack, ...] = ()
    silent_failures: tuple[Failure, ...] = ()
    expects_signal: bool = False  # an alarm or a signal handler can end any wait
