"""Runs a fixture, and checks that it does what it declares and nothing else."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec

from qlint.runtime import kernel
from qlint.runtime.describe import describe
from qlint.runtime.fixture import Fixture, Hang, Raise
from qlint.runtime.probe.records import Failure, Stack
from qlint.runtime.verdict import Verdict
from qlint.runtime.watch import Outcome, watch

_TIMEOUT_SECONDS = 30.0
# Without /proc, every proof of a hang lasts until the timeout.
_WAITED_OUT_TIMEOUT_SECONDS = 4.0


def check_run(fixture: Fixture, timeout: float | None = None) -> Verdict:
    if lacking := _unmet_need(fixture):
        return Verdict("skipped", (f"needs {lacking}",))
    if timeout is None:
        is_waited_out = bool(fixture.hangs) and not kernel.is_available()
        timeout = _WAITED_OUT_TIMEOUT_SECONDS if is_waited_out else _TIMEOUT_SECONDS
    outcome = _run(fixture, timeout)
    objections = list(_objections(fixture, outcome))
    return Verdict("failed" if objections else "confirmed", (*describe(outcome), *objections))


def _unmet_need(fixture: Fixture) -> str | None:
    if fixture.needs_python and sys.version_info < fixture.needs_python:
        return "Python {}.{}".format(*fixture.needs_python)
    if fixture.needs_fork and not hasattr(os, "fork"):
        return "fork"
    missing = [name for name in fixture.needs_libraries if find_spec(name) is None]
    return " and ".join(missing) or None


def _run(fixture: Fixture, timeout: float) -> Outcome:
    # A killed program leaves its temporary files, so it gets a folder of its own.
    with tempfile.TemporaryDirectory(prefix="qlint-", ignore_cleanup_errors=True) as scratch:
        environment = {**os.environ, "TMPDIR": scratch}
        # The first would remove the fixture's assertions, and the second the columns that name a C call.
        for variable in ("PYTHONOPTIMIZE", "PYTHONNODEBUGRANGES"):
            environment.pop(variable, None)
        return watch(
            [str(fixture.path)],
            timeout=timeout,
            environment=environment,
            folder=scratch,
            stdin=subprocess.DEVNULL,
            output=subprocess.DEVNULL,
        )


def _objections(fixture: Fixture, outcome: Outcome) -> Iterator[str]:
    if fixture.hangs:
        for hang in fixture.hangs:
            waiters = sum(_is_at(hang, stack, fixture) for stack in outcome.stacks)
            if outcome.ending != "hung" or waiters != hang.waiters:
                place = f"line {hang.line}" if hang.line else "exit"
                yield f"expected a hang with {hang.waiters} blocked at {place}"
    elif outcome.ending != "exited" or (outcome.status != 0) != fixture.is_broken:
        yield f"expected it to exit with {'a non-zero status' if fixture.is_broken else 'status 0'}"

    for declared in fixture.raises:
        if not any(_is_as_declared(declared, failure, fixture) for failure in outcome.failures):
            place = f" at line {declared.line}" if declared.line else ""
            yield f"expected {declared.exception}{place}" + (
                f": {declared.message}" if declared.message else ""
            )
    # A worker that dies of a typing mistake hangs join() at the declared line too.
    for failure in outcome.failures:
        if not any(_is_as_declared(declared, failure, fixture) for declared in fixture.raises):
            yield f"did not expect that {failure.exception}"


def _is_at(hang: Hang, stack: Stack, fixture: Fixture) -> bool:
    return stack.is_exiting if hang.line is None else _line_in(fixture, stack) == hang.line


def _is_as_declared(declared: Raise, failure: Failure, fixture: Fixture) -> bool:
    return (
        failure.exception == declared.exception
        and _line_in(fixture, failure) == declared.line
        and declared.message in (None, failure.message)
    )


def _line_in(fixture: Fixture, record: Stack | Failure) -> int | None:
    places = [(record.path, record.line)]
    if fixture.needs_libraries and isinstance(record, Stack):
        places += record.callers  # the probe takes a library's frames for the program's own
    own = os.path.realpath(fixture.path)
    return next((line for path, line in places if path and os.path.realpath(path) == own), None)
