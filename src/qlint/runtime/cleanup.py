"""Ends a program with all its processes."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Collection

from qlint.runtime import kernel

_GRACE_SECONDS = 2.0


def end_program(leader: subprocess.Popen[bytes], known: Collection[int]) -> None:
    """Ends the leader, its session if it has its own, the known processes, and their descendants."""
    members = set(known)
    if sys.platform == "win32":
        if leader.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader.pid)], capture_output=True)
    else:
        # SIGTERM first: multiprocessing's resource tracker outlives it, and removes the named semaphores.
        for number in (signal.SIGTERM, signal.SIGKILL):
            _signal_all(leader, members, number)
            deadline = time.monotonic() + _GRACE_SECONDS
            while _signal_all(leader, members, 0) and time.monotonic() < deadline:
                time.sleep(0.005)
    leader.wait()


def _signal_all(leader: subprocess.Popen[bytes], members: set[int], number: int) -> bool:
    """Returns whether any process was left to receive it. Keeps `members` up to date, as parents end."""
    is_leader_alive = leader.poll() is None
    if kernel.is_available():
        targets = kernel.processes_of(leader.pid, members)
    else:
        # A negative id stands for a whole process group, if the leader has one.
        targets = members | {-leader.pid} | ({leader.pid} if is_leader_alive else set())
    members.clear()
    for target in targets:
        # macOS gives the second for a group of zombies.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(target, number)
            members.add(target)
    return bool(members)
