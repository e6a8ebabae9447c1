"""What Linux's /proc says about a program's processes and threads."""

from __future__ import annotations

import os
import time
from collections.abc import Collection, Iterator
from typing import NamedTuple

_PROC = "/proc"
_ENDED = ("Z", "X")
_THREAD_COUNT = 17  # among the fields of `stat` that follow the command's name
_START_TIME = 19


class ThreadState(NamedTuple):
    is_asleep: bool
    switches: int  # goes up whenever the thread has run


def is_available() -> bool:
    return "voluntary_ctxt_switches" in _read(f"{_PROC}/self/status")


def processes_of(leader: int, others: Collection[int] = ()) -> set[int]:
    """Those alive of the leader, its session if it has its own, the others, and all their descendants."""
    members = set()
    parents = {}
    for pid in _numbered_entries(_PROC):
        # The command's name comes first, in brackets, and may hold anything.
        fields = _read(f"{_PROC}/{pid}/stat").rpartition(")")[2].split()
        # The state is the main thread's. Its parent hears of an exit only when the other threads have gone.
        if fields and (fields[0] not in _ENDED or int(fields[_THREAD_COUNT]) > 1):
            parents[pid] = int(fields[1])
            if leader in (pid, int(fields[3])) or pid in others:
                members.add(pid)
    while children := {pid for pid, parent in parents.items() if parent in members} - members:
        members |= children
    return members


def start_time(pid: int) -> int:
    """It tells a process from a later one with the same id."""
    fields = _read(f"{_PROC}/{pid}/stat").rpartition(")")[2].split()
    return int(fields[_START_TIME]) if fields else -1


def now() -> int:
    """In the units of a start time."""
    return int(time.clock_gettime(time.CLOCK_BOOTTIME) * os.sysconf("SC_CLK_TCK"))


def with_variable(name: str, value: str) -> set[int]:
    """The processes that were started with it in their environment, in whatever session."""
    entry = os.fsencode(f"{name}={value}").decode("latin-1")
    return {pid for pid in _numbered_entries(_PROC) if entry in _read(f"{_PROC}/{pid}/environ").split("\0")}


def is_parked(pid: int, thread: int) -> bool:
    """Whether a sleeping thread waits for another with no timeout, as those of a native pool do.

    Where the kernel does not say, it is taken to.
    """
    channel = _read(f"{_PROC}/{pid}/task/{thread}/wchan")
    timeout = _read(f"{_PROC}/{pid}/task/{thread}/syscall").split()[4:5]
    return channel in ("", "0") or ("futex" in channel and timeout in ([], ["0x0"]))


def has_thread(pid: int, thread: int) -> bool:
    return os.path.exists(f"{_PROC}/{pid}/task/{thread}")


def threads_of(pid: int) -> dict[int, ThreadState]:
    threads = {}
    for thread in _numbered_entries(f"{_PROC}/{pid}/task"):
        lines = _read(f"{_PROC}/{pid}/task/{thread}/status").split("\n")
        status = {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}
        if "State" in status:
            switches = int(status["voluntary_ctxt_switches"]) + int(status["nonvoluntary_ctxt_switches"])
            threads[thread] = ThreadState(status["State"].startswith("S"), switches)
    return threads


def _numbered_entries(folder: str) -> Iterator[int]:
    try:
        yield from (int(name) for name in os.listdir(folder) if name.isdigit())
    except OSError:  # the process has ended
        return


def _read(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read().decode("latin-1")
    except OSError:
        return ""
