"""Gives up on a file that keeps its host waiting, where there is no worker process to stop."""

from __future__ import annotations

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.linting.lint import Failure, Outcome, lint

_RETRY_SECONDS = 0.05


class OutOfTime(KeyboardInterrupt):
    """An interruption, which no stage catches. It leaves the session half-updated, and of no further use."""


def lint_in_time(session: Session, path: str, settings: Settings, content: str, seconds: float) -> Outcome:
    if threading.current_thread() is not threading.main_thread():  # no signal reaches it
        return lint(session, path, settings, content)
    with (_alarm if hasattr(signal, "setitimer") else _watcher)(seconds):
        return lint(session, path, settings, content)


def given_up(path: str, seconds: float) -> Outcome:
    message = f"past the time limit of {seconds:g} s; raise `time-limit`, or run `qlint` on the file"
    return Outcome(path, failure=Failure(message))


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Only inside `lint`, and not in an import, which could not be done again."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if frame.f_code is lint.__code__:
            raise OutOfTime
        frame = frame.f_back


@contextmanager
def _handling(number: int) -> Iterator[None]:
    before = signal.signal(number, _interrupt)
    try:
        yield
    finally:
        signal.signal(number, signal.SIG_DFL if before is None else before)


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    with _handling(signal.SIGALRM):
        before = signal.setitimer(signal.ITIMER_REAL, seconds, _RETRY_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *before)


@contextmanager
def _watcher(seconds: float) -> Iterator[None]:
    """For Windows, which has no alarm."""
    done = threading.Event()

    def watch() -> None:
        done.wait(seconds)
        while not done.wait(_RETRY_SECONDS):
            _thread.interrupt_main(signal.SIGABRT)  # only calls the handler

    thread = threading.Thread(target=watch, daemon=True)
    with _handling(signal.SIGABRT):
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
