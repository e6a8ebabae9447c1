"""`qlint --run`: runs the user's program, and says where and why if it hangs."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TextIO

from qlint.project.selection import is_notebook
from qlint.report.json import dump
from qlint.report.text import count, printable, wants_colour
from qlint.runtime import kernel, report, terminal
from qlint.runtime.watch import Outcome, watch

_USAGE_ERROR = 2
_STOPPED = 124  # as from timeout(1)
_SIGNALLED = 128  # a shell adds the signal's number to this
_IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"


def run(
    arguments: Sequence[str],
    timeout: float | None,
    *,
    python: str | None = None,
    repeat: int = 1,
    as_json: bool = False,
    output_file: str | None = None,
) -> int:
    """Run `python ARGUMENTS`. Returns its exit status, or 124 if it hung or ran out of time."""
    if problem := _problem(arguments, python):
        _tell(f"qlint: {problem}")
        return _USAGE_ERROR
    if timeout is None and not kernel.is_available():
        _tell("qlint: this system has no /proc, so a hang is reported only at --timeout, and none is set")

    with ExitStack() as files:
        stream = sys.stdout if as_json else sys.stderr
        if output_file:
            stream = files.enter_context(open(output_file, "w", encoding="utf-8"))
        partial_hangs: list[Outcome] = []

        def on_partial_hang(outcome: Outcome) -> None:
            partial_hangs.append(outcome)
            _print(outcome, sys.stderr if as_json else stream)

        restore_terminal, status, runs = terminal.save_modes(), 0, 0
        while True:
            outcome = watch(
                arguments,
                timeout=timeout,
                python=python or sys.executable,
                output=sys.stderr.fileno() if stream is sys.stdout else None,
                in_our_place=True,
                on_partial_hang=on_partial_hang,
            )
            runs, status = runs + 1, _status(outcome) or status
            # A signal, such as Ctrl-C's, is meant for all the runs.
            if runs == repeat or outcome.status is None or partial_hangs or _status(outcome) > _SIGNALLED:
                break
        if outcome.status is None:
            restore_terminal()
        if as_json:
            earlier = [report.as_data(each) for each in partial_hangs]
            stream.write(dump({**report.as_data(outcome), "runs": runs, "partial_hangs": earlier}))
        elif outcome.status is None:
            _print(outcome, stream)
        if repeat > 1:
            has_hung = outcome.status is None or partial_hangs
            _tell(
                f"qlint: that was run {runs} of {repeat}"
                if has_hung
                else f"qlint: no hang in {count(runs, 'run')}"
            )
    return status


def _problem(arguments: Sequence[str], python: str | None) -> str | None:
    if list(arguments) in ([], ["-m"]):
        return "--run needs a script, or -m and a module"
    if is_notebook(arguments[0]):
        return "--run cannot run a notebook: export it as a script first"
    if python and not shutil.which(python):
        return f"--python: {python} is not a program that can be run"
    if (
        python
        and subprocess.run([python, "-I", "-c", _IS_NEW_ENOUGH], capture_output=True, input=b"").returncode
    ):
        return f"--python: {python} is not Python 3.11 or later"
    return None


def _status(outcome: Outcome) -> int:
    if outcome.status is None:
        return _STOPPED
    return outcome.status if outcome.status >= 0 else _SIGNALLED - outcome.status


def _print(outcome: Outcome, stream: TextIO) -> None:
    for line in report.as_lines(outcome, colour=wants_colour(stream)):
        print(line, file=stream, flush=True)


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
