"""What the probe tells the watcher."""

from __future__ import annotations

from typing import Literal, NamedTuple

Kind = Literal["thread", "event loop", "task"]  # an event loop is a thread that sleeps in one


class QueueState(NamedTuple):
    """A queue that is being called. None stands for what cannot be read."""

    name: str | None
    queued: int | None = None
    unfinished: int | None = None


class Note(NamedTuple):
    """Something that explains a wait."""

    text: str
    path: str | None = None
    line: int | None = None


class Standing(NamedTuple):
    """What the probe has proved of a thread or task, and what that means for its process."""

    is_stuck: bool = False  # nothing that still runs can end its wait
    is_stuck_alone: bool = False  # the same, if no other process acts
    is_main: bool = False
    is_daemon: bool = True
    is_resting: bool = False  # it sleeps, or waits with a timeout, as a heartbeat does
    is_idle: bool = False  # it waits for work, which a worker may do for ever
    is_parked: bool = False  # it waits as a program does that is meant to run until it is interrupted
    is_knotted: bool = False  # it waits for a lock, or for a worker that does
    expects_interrupt: bool = False  # the wait is under `except KeyboardInterrupt`
    peer: str | None = None  # the address of the manager that it waits for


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
    thread: int = 0  # the kernel's id of the thread that runs it
    wait: int = 0  # tells this wait from the next one at the same line
    standing: Standing = Standing()
    notes: tuple[Note, ...] = ()
    started_by: str | None = None  # the test that was running


class Failure(NamedTuple):
    """What ended a thread, task or process."""

    pid: int
    name: str
    exception: str  # for a process that raised none, its signal or exit status
    message: str
    path: str | None
    line: int | None
    callers: tuple[tuple[str, int], ...] = ()


class Sample(NamedTuple):
    """One process at one moment."""

    request: int
    sampler_thread: int  # the kernel's id of a thread that is not the program's
    is_free_threaded: bool = False
    stacks: tuple[Stack, ...] = ()
    silent_failures: tuple[Failure, ...] = ()
    threads: tuple[int, ...] = ()  # the kernel's ids of all its Python threads
    is_quiet: bool = False  # left alone, it will do nothing that another process could notice
    will_be_interrupted: bool = False  # an alarm is set, or a running thread can end the process
    handler_can_raise: bool = False  # a signal would get the main thread out of any wait
    handles_signals: bool = False
    addresses: tuple[str, ...] = ()  # of the managers that it runs for this program alone
