"""Finds the workers whose end reaches no exception hook: tasks, executor jobs and killed processes."""

from __future__ import annotations

import gc
import logging
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from .failures import failure_of
from .records import Failure

# A healthy program can fail any number of jobs, so only the latest are kept.
_latest: deque[Failure] = deque(maxlen=20)


def remember_failed_jobs() -> None:
    """A future or task that the program drops takes its exception with it, so note that as it happens."""
    set_exception = Future.set_exception

    def on_set_exception(self: Future[Any], exception: BaseException | None) -> None:
        if exception is not None:
            _latest.append(failure_of("an executor's job", exception))
        set_exception(self, exception)

    def on_asyncio_log(record: logging.LogRecord) -> bool:
        dropped = re.match(r"Task exception was never retrieved\n.*? name='(.*?)'", str(record.msg))
        if dropped and record.exc_info and (error := record.exc_info[1]):
            _latest.append(failure_of(f"task {dropped[1]}", error))
        return True

    Future.set_exception = on_set_exception  # type: ignore[method-assign]
    logging.getLogger("asyncio").addFilter(on_asyncio_log)


def silent_failures(is_at_rest: bool) -> Iterator[Failure]:
    # A forked child starts with its parent's list.
    yield from (failure for failure in tuple(_latest) if failure.pid == os.getpid())
    # These walk the whole heap and collect children, which is safe only when nothing runs.
    if is_at_rest:
        yield from _failed_tasks()
        yield from _failed_children()


def _failed_tasks() -> Iterator[Failure]:
    """Tasks that were cancelled, or whose exception nobody has collected. asyncio keeps no list of them."""
    if (asyncio := sys.modules.get("asyncio")) is None or not hasattr(asyncio, "Task"):
        return
    for candidate in gc.get_objects():
        if not issubclass(type(candidate), asyncio.Task):
            continue
        if candidate._log_traceback:  # calling exception() would count as collecting it
            yield failure_of(f"task {candidate.get_name()}", candidate._exception)
        elif candidate.cancelled():
            yield failure_of(f"task {candidate.get_name()}", asyncio.CancelledError())


def _failed_children() -> Iterator[Failure]:
    """Processes that were killed or exited with an error, and that nobody has joined."""
    signal_names = {-number: number.name for number in signal.Signals}
    children = getattr(sys.modules.get("multiprocessing.process"), "_children", ())
    for child in sorted(children, key=id):
        if status := child.exitcode:
            cause = signal_names.get(status, f"exit status {status}")
            yield Failure(child.pid, f"process {child.name}", cause, "", None, None)
