"""Runs commands and compares their wall times."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Timer = Callable[[], float]  # does the work once, and returns its seconds


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


class Comparison(NamedTuple):
    seconds: float
    reference: float
    ratio: float


def run(tool: str, *arguments: str | Path, cwd: Path) -> Usage:
    """Run a program from this Python's environment. One that fails must not pass for fast."""
    command = [Path(sys.executable).with_name(tool), *arguments]
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaint = errors.read().decode(errors="replace")
    if process.returncode not in (0, 1) or "Traceback" in complaint:
        sys.exit(f"{tool} exited {process.returncode}: {complaint[-500:]}")
    return Usage(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def timer(tool: str, *arguments: str | Path, cwd: Path) -> Timer:
    return lambda: run(tool, *arguments, cwd=cwd).seconds


def compare(subject: Timer, reference: Timer, rounds: int) -> Comparison:
    """Medians. The two take turns, so that a busy spell on the machine slows both."""
    pairs = [(subject(), reference()) for _ in range(rounds)]
    ours, theirs = zip(*pairs, strict=True)
    ratios = [first / second for first, second in pairs]
    return Comparison(statistics.median(ours), statistics.median(theirs), statistics.median(ratios))
