"""Runs a Python program, unchanged, until it exits, hangs or runs out of time."""

from __future__ import annotations

import contextlib
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Literal, NamedTuple

from qlint.runtime import kernel, signals, terminal
from qlint.runtime.cleanup import end_program
from qlint.runtime.hangs import KernelJudge, Picture, StackJudge, live_processes, take_picture
from qlint.runtime.probe.mailbox import FOLDER_VARIABLE, WATCHER_VARIABLE, Mailbox
from qlint.runtime.probe.records import Failure, Stack

Ending = Literal["exited", "hung", "timed out"]

_STARTUP_FOLDER = Path(__file__).absolute().with_name("startup")
_SHORTEST_PAUSE_SECONDS = 0.02
_LONGEST_PAUSE_SECONDS = 0.25


class Outcome(NamedTuple):
    ending: Ending
    pid: int  # of the main process
    status: int | None  # if it exited
    stacks: tuple[Stack, ...]  # if it did not
    failures: tuple[Failure, ...]
    expects_signal: bool


def watch(
    arguments: Sequence[str],
    *,
    timeout: float | None = None,
    python: str = sys.executable,
    environment: Mapping[str, str] = os.environ,
    folder: str | None = None,
    stdin: IO[bytes] | int | None = None,
    output: IO[bytes] | int | None = None,
    in_our_place: bool = False,
) -> Outcome:
    """Run `python ARGUMENTS`, by default with our own folder and streams. None of its processes survives.

    A program that runs in our place also gets our terminal, descriptors and signals, and if it exits,
    the processes that it leaves behind run on.
    """
    # A new session has no terminal. Without one, it lets a signal to our group reach the program just once.
    has_own_session = not (in_our_place and terminal.exists())
    with contextlib.ExitStack() as resources:
        mailbox_folder = tempfile.TemporaryDirectory(prefix="qlint-probe-", ignore_cleanup_errors=True)
        mailbox = Mailbox(resources.enter_context(mailbox_folder))
        mailbox.request_samples()

        def start() -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                [python, *arguments],
                env=_with_probe(environment, mailbox),
                cwd=folder,
                stdin=stdin,
                stdout=output,
                stderr=output,
                close_fds=not in_our_place,
                start_new_session=has_own_session,
            )

        program = (
            resources.enter_context(signals.relayed(start, has_own_session)) if in_our_place else start()
        )
        picture: Picture = {}
        try:
            ending, picture = _wait_for_ending(program, mailbox, math.inf if timeout is None else timeout)
            # Read before the cleanup, which makes errors of its own.
            failures = mailbox.failures()
            if in_our_place and picture:
                mailbox.announce_end()
                take_picture(mailbox, picture)
        finally:
            # A SIGTERM that was relayed to the main process may have been meant for our whole group.
            if not in_our_place or program.returncode in (None, -signal.SIGTERM):
                known = live_processes(program.pid, mailbox.samples()) if kernel.is_available() else picture
                end_program(program, known)
    return Outcome(
        ending,
        program.pid,
        program.returncode if ending == "exited" else None,
        tuple(stack for sample in picture.values() for stack in sample.stacks),
        (*failures, *_silent_failures(picture, failures)),
        any(sample.expects_signal for sample in picture.values()),
    )


def _silent_failures(picture: Picture, reported: list[Failure]) -> list[Failure]:
    # A parent sees only the exit status of a child, which may have reported the exception behind it.
    known = {(failure.pid, failure.name) for failure in reported}
    failures = (failure for sample in picture.values() for failure in sample.silent_failures)
    return [failure for failure in failures if (failure.pid, failure.name) not in known]


def _with_probe(environment: Mapping[str, str], mailbox: Mailbox) -> dict[str, str]:
    search_path = filter(None, [str(_STARTUP_FOLDER), environment.get("PYTHONPATH")])
    return {
        **environment,
        "PYTHONPATH": os.pathsep.join(search_path),
        FOLDER_VARIABLE: mailbox.folder,
        WATCHER_VARIABLE: str(os.getpid()),
    }


def _wait_for_ending(
    program: subprocess.Popen[bytes], mailbox: Mailbox, timeout: float
) -> tuple[Ending, Picture]:
    judge = (KernelJudge if kernel.is_available() else StackJudge)(mailbox, program.pid)
    started = time.monotonic()
    while (elapsed := time.monotonic() - started) < timeout:
        # The longer a program has run, the less often it is disturbed.
        pause = min(max(elapsed / 20, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
        with contextlib.suppress(subprocess.TimeoutExpired):
            program.wait(pause)
            return "exited", {}
        if (picture := judge.look()) and program.poll() is None:
            return "hung", picture
    picture, is_hung = judge.look_at_timeout()
    if program.poll() is not None:
        return "exited", {}
    return "hung" if is_hung else "timed out", picture
