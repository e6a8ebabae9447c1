"""`pytest --qlint`: a deadlocked test fails at once, with the diagnosis, and the others go on."""

from __future__ import annotations

import atexit
import math
import os
import sys
import threading
from collections.abc import Generator
from time import monotonic
from typing import Any, NoReturn

import pytest

from qlint.report.text import printable
from qlint.runtime import kernel, report
from qlint.runtime.diagnosis import diagnose
from qlint.runtime.guard import Guard
from qlint.runtime.probe.sampler import FORK_WARNING
from qlint.runtime.watch import Outcome

_LEAD_SECONDS = 0.3  # before pytest-timeout strikes, while the stacks are still there to read
_LEFT = "Python would wait for ever at exit for these threads, which are no daemons"


def _fail() -> NoReturn:
    pytest.fail("deadlock", pytrace=False)


class Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._guard = config, None
        self._exit_reports: list[str] = []

    _guard: Guard | None

    def pytest_report_header(self) -> str | None:
        return None if kernel.is_available() else "qlint: off, since finding a deadlock needs Linux's /proc"

    @pytest.hookimpl(trylast=True)
    def pytest_sessionstart(self) -> None:
        is_leader = self._config.pluginmanager.has_plugin("dsession")  # xdist's, which runs no test
        if kernel.is_available() and not is_leader and threading.current_thread() is threading.main_thread():
            self._config.addinivalue_line("filterwarnings", f"ignore:{FORK_WARNING}:DeprecationWarning")
            self._guard = Guard(_fail)

    def pytest_unconfigure(self) -> None:
        if self._guard:
            self._guard.close()

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        if self._guard:
            self._guard.begin_test(nodeid)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Generator[None, object, object]:
        if not self._guard:
            return (yield)
        with self._guard.watching():
            return (yield)

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_timeout_set_timer(self, settings: Any) -> None:
        if self._guard:
            self._guard.deadline = monotonic() + max(settings.timeout - _LEAD_SECONDS, settings.timeout / 2)
            # With this method the process ends on the spot, and prints what the test has written.
            self._guard.on_timeout = _print if settings.method == "thread" else lambda _: None

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_timeout_cancel_timer(self) -> None:
        if self._guard:
            self._guard.deadline = math.inf

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, object]:
        result = yield
        guard = self._guard
        if guard and (deadlock := guard.deadlock):
            guard.deadlock = None
            # The test may have swallowed the failure, or met another error on its way out.
            text = "\n".join(report.as_lines(deadlock, verdict="this test is deadlocked"))
            if not hasattr(result, "wasxfail"):
                result.outcome, result.longrepr = "failed", _as_failure(text)
        elif guard and guard.before_timeout and call.excinfo and "Timeout" in call.excinfo.exconly():
            lines = report.as_lines(guard.before_timeout, verdict="just before the timeout")
            result.sections.append(("qlint", "\n".join(lines)))
        return result

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._guard and (left := self._guard.exit_blockers()):
            self._exit_reports.append("\n".join(report.as_lines(left, verdict=_LEFT)))
            _exit_without(left, session)
        if hasattr(self._config, "workeroutput"):
            self._config.workeroutput["qlint"] = self._exit_reports
        elif self._exit_reports and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._exit_reports += getattr(node, "workeroutput", {}).get("qlint", [])

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for text in self._exit_reports:
            terminalreporter.section("threads left waiting", red=True)
            terminalreporter.write_line(text)


def _as_failure(text: str) -> Any:
    """In pytest's own form, so that the short summary and xdist can use it."""
    try:
        pytest.fail(text, pytrace=False)
    except pytest.fail.Exception:
        return pytest.ExceptionInfo.from_current().getrepr(style="value", chain=False)


def _print(outcome: Outcome) -> None:
    print(
        *map(printable, diagnose(outcome, "just before the timeout")), sep="\n", file=sys.stderr, flush=True
    )


def _exit_without(left: Outcome, session: pytest.Session) -> None:
    """Ends the process where Python would begin to wait, if the threads are still there by then."""
    stuck = {stack.thread for stack in left.stacks}

    def leave() -> None:
        if any(thread.native_id in stuck for thread in threading.enumerate()):
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(session.exitstatus)

    threading._register_atexit(leave)  # type: ignore[attr-defined]
