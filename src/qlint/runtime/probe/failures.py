"""Notices the exceptions that end a thread, task or process. They are still printed as usual."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from types import TracebackType
from typing import Any

from .frames import function_of, is_users
from .mailbox import Mailbox
from .records import Failure

# multiprocessing has no hook: these call traceback.print_exc() for a child, and for an item it cannot send.
_PRINTS_UNCAUGHT = {
    "multiprocessing.process.BaseProcess._bootstrap",
    "multiprocessing.queues.Queue._on_queue_feeder_error",
}


def report_uncaught_exceptions(mailbox: Mailbox) -> None:
    main_hook, thread_hook, print_exc = sys.excepthook, threading.excepthook, traceback.print_exc

    def report(error: BaseException | None) -> None:
        if error is not None and not isinstance(error, SystemExit):
            with contextlib.suppress(OSError):
                mailbox.post_failure(_failure(error))

    def on_main_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report(error)
        main_hook(kind, error, trace)

    def on_thread_error(arguments: threading.ExceptHookArgs) -> None:
        report(arguments.exc_value)
        thread_hook(arguments)

    def on_print_exc(*arguments: Any, **keywords: Any) -> None:
        if function_of(sys._getframe(1)) in _PRINTS_UNCAUGHT:
            report(sys.exception())
        print_exc(*arguments, **keywords)

    sys.excepthook, threading.excepthook, traceback.print_exc = on_main_error, on_thread_error, on_print_exc


def failed_tasks() -> Iterator[Failure]:
    """Tasks that ended with an exception which nobody has collected. asyncio keeps no list of them."""
    if (asyncio := sys.modules.get("asyncio")) is None or not hasattr(asyncio, "Task"):
        return
    for candidate in gc.get_objects():
        # Calling exception() would count as collecting it.
        if issubclass(type(candidate), asyncio.Task) and candidate._log_traceback:
            yield _failure(candidate._exception)


def _failure(error: BaseException) -> Failure:
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users(frame)
    ]
    path, line = places[-1] if places else (None, None)
    try:
        message = str(error)
    except Exception:
        message = "<str() failed>"
    return Failure(os.getpid(), type(error).__name__, message, path, line)
