"""Ends a program with all its processes."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import time

from qlint.runtime import kernel

_GRACE_SECONDS = 2.0


def end_program(leader: subprocess.Popen[bytes]) -> None:
    """The leader must have been started in a session of its own."""
    if sys.platform == "win32":
        if leader.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader.pid)], capture_output=True)
    else:
        # SIGTERM first: multiprocessing's resource tracker outlives it, and removes the named semaphores.
        for number in (signal.SIGTERM, signal.SIGKILL):
            _signal_all(leader, number)
            deadline = time.monotonic() + _GRACE_SECONDS
            while _signal_all(leader, 0) and time.monotonic() < deadline:
                time.sleep(0.005)
    leader.wait()


def _signal_all(leader: subprocess.Popen[bytes], number: int) -> bool:
    """Returns whether any process was left to receive it."""
    leader.poll()
    if kernel.is_available():
        members = kernel.processes_of(leader.pid)
        for pid in members:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)
        return bool(members)
    try:
        os.killpg(leader.pid, number)
    except (ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies
        return False
    return True
