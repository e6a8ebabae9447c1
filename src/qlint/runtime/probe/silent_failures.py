"""Finds the workers whose end reaches no exception hook: tasks, executor jobs and killed processes."""

from __future__ import annotations

import gc
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Iterator
from functools import wraps
from typing import Any

from .failures import failure_of
from .history import JOB
from .patches import Patches
from .records import Failure

_SIGNAL_NAMES = {-number: number.name for number in signal.Signals}
# A healthy program can fail any number of jobs, so only the latest are kept.
_latest: deque[Failure] = deque(maxlen=20)
_forgotten: set[int] = set()  # children that were dead before the current test began


def remember_failed_jobs(patches: Patches) -> None:
    """A future or task that the program drops takes its exception with it, so note that as it happens."""

    def on_futures(futures: Any) -> None:
        set_exception = futures.Future.set_exception

        @wraps(set_exception)
        def on_set_exception(self: Any, exception: BaseException | None) -> None:
            if isinstance(exception, BaseException):
                _latest.append(failure_of(JOB, exception))
            set_exception(self, exception)

        patches.replace(futures.Future, "set_exception", on_set_exception)

    def on_asyncio_log(record: Any) -> bool:
        dropped = re.match(r"Task exception was never retrieved\n.*? name='(.*?)'", str(record.msg))
        if dropped and record.exc_info and (error := record.exc_info[1]):
            _latest.append(failure_of(f"task {dropped[1]}", error))
        return True

    def on_asyncio(log: Any) -> None:
        log.logger.addFilter(on_asyncio_log)
        patches.on_undo(lambda: log.logger.removeFilter(on_asyncio_log))

    patches.on_import("concurrent.futures._base", on_futures)
    patches.on_import("asyncio.log", on_asyncio)


def forget() -> None:
    _latest.clear()
    _forgotten.update(failure.pid for failure in _failed_children())


def silent_failures(is_stuck: bool) -> Iterator[Failure]:
    # A forked child starts with its parent's list.
    yield from (failure for failure in tuple(_latest) if failure.pid == os.getpid())
    # These walk the whole heap and collect children, which is worth it only for a hang.
    if is_stuck:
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
        elif candidate.cancelled() and not candidate.get_loop().is_closed():
            yield failure_of(f"task {candidate.get_name()}", asyncio.CancelledError())


def _failed_children() -> Iterator[Failure]:
    """Processes that were killed or exited with an error, and that nobody has joined."""
    children = getattr(sys.modules.get("multiprocessing.process"), "_children", ())
    for child in sorted(children, key=id):
        if (status := child.exitcode) and child.pid not in _forgotten:
            cause = _SIGNAL_NAMES.get(status, f"exit status {status}")
            yield Failure(child.pid, f"process {child.name}", cause, "", None, None)
