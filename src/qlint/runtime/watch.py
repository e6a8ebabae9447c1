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
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Literal, NamedTuple

from qlint.runtime import kernel, signals, terminal
from qlint.runtime.cleanup import end_program
from qlint.runtime.deadlocks import Picture
from qlint.runtime.hangs import KernelJudge, Sighting, StackJudge, live_processes, take_picture
from qlint.runtime.probe.mailbox import FOLDER_VARIABLE, WATCHER_VARIABLE, Mailbox
from qlint.runtime.probe.records import Failure, Stack

Ending = Literal["exited", "hung", "timed out", "partly hung"]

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
    running: tuple[Stack, ...] = ()  # the others, where only some are stuck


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
    on_partial_hang: Callable[[Outcome], None] = lambda _: None,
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
                env=with_probe(environment, mailbox),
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
        judge = (KernelJudge if kernel.is_available() else StackJudge)(mailbox, program.pid)
        sighting = Sighting({})

        def tell(partial: Sighting) -> None:
            on_partial_hang(outcome_of("partly hung", program.pid, partial, mailbox.failures()))

        try:
            ending, sighting = _wait_for_ending(
                program, judge, math.inf if timeout is None else timeout, tell
            )
            # Read before the cleanup, which makes errors of its own.
            outcome = outcome_of(ending, program.pid, sighting, mailbox.failures())
            if in_our_place and sighting.picture:
                mailbox.announce_end()
                take_picture(mailbox, sighting.picture)
        finally:
            # A SIGTERM that was relayed to the main process may have been meant for our whole group.
            if not in_our_place or program.returncode in (None, -signal.SIGTERM):
                known = (
                    _all_processes(program.pid, mailbox, judge.seen)
                    if kernel.is_available()
                    else sighting.picture
                )
                end_program(program, known)
    return outcome._replace(status=program.returncode if ending == "exited" else None)


def _all_processes(leader: int, mailbox: Mailbox, seen: Mapping[int, int]) -> set[int]:
    """One that has left the session, and lost its parent, was seen earlier or still has our variable."""
    earlier = {pid for pid, started in seen.items() if kernel.start_time(pid) == started}
    return (
        live_processes(leader, mailbox.samples())
        | earlier
        | kernel.with_variable(FOLDER_VARIABLE, mailbox.folder)
    )


def outcome_of(ending: Ending, pid: int, sighting: Sighting, failures: list[Failure]) -> Outcome:
    picture, deadlock = sighting
    stacks = tuple(stack for sample in picture.values() for stack in sample.stacks)
    stuck = deadlock.stuck if deadlock and ending != "timed out" else stacks
    return Outcome(
        ending,
        pid,
        None,
        stuck,
        (*failures, *_silent_failures(picture, failures)),
        any(sample.handles_signals or sample.will_be_interrupted for sample in picture.values()),
        tuple(stack for stack in stacks if stack not in stuck),
    )


def _silent_failures(picture: Picture, reported: list[Failure]) -> list[Failure]:
    # A parent sees only the exit status of a child, which may have reported the exception behind it.
    known = {(failure.pid, failure.name) for failure in reported}
    failures = (failure for sample in picture.values() for failure in sample.silent_failures)
    return [failure for failure in failures if (failure.pid, failure.name) not in known]


def with_probe(environment: Mapping[str, str], mailbox: Mailbox) -> dict[str, str]:
    search_path = filter(None, [str(_STARTUP_FOLDER), environment.get("PYTHONPATH")])
    return {
        **environment,
        "PYTHONPATH": os.pathsep.join(search_path),
        FOLDER_VARIABLE: mailbox.folder,
        WATCHER_VARIABLE: str(os.getpid()),
    }


def _wait_for_ending(
    program: subprocess.Popen[bytes],
    judge: KernelJudge | StackJudge,
    timeout: float,
    tell: Callable[[Sighting], None],
) -> tuple[Ending, Sighting]:
    started = time.monotonic()
    told: set[tuple[int, int, str]] = set()
    suspects: set[tuple[int, int, str]] = set()
    while (elapsed := time.monotonic() - started) < timeout:
        # The longer a program has run, the less often it is disturbed.
        pause = min(max(elapsed / 20, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
        with contextlib.suppress(subprocess.TimeoutExpired):
            program.wait(pause)
            return "exited", Sighting({})
        sighting = judge.look()
        if not sighting or not (deadlock := sighting.deadlock) or program.poll() is not None:
            continue
        if deadlock.is_fatal:
            return "hung", sighting
        # Only at the second sight: at the first, a heartbeat that was just beating may have hidden the worst.
        stuck = {
            (s.pid, s.thread, s.name) for s in deadlock.stuck if s.standing.is_main or not s.standing.is_idle
        }
        if deadlock.is_remarkable and (stuck & suspects) - told:
            told |= stuck
            tell(sighting)
        suspects = stuck
    sighting = judge.look_at_timeout()
    if program.poll() is not None:
        return "exited", Sighting({})
    return "hung" if sighting.deadlock and sighting.deadlock.is_fatal else "timed out", sighting
