"""Notices the exceptions that end a thread, task or process. They are still printed as usual."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import traceback
from types import TracebackType
from typing import Any

from .frames import function_of, is_users
from .mailbox import Mailbox
from .records import Failure
from .workers import worker_name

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
                mailbox.post_failure(failure_of(worker_name(threading.current_thread()), error))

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


def failure_of(name: str, error: BaseException) -> Failure:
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
    return Failure(os.getpid(), name, type(error).__name__, message, path, line)
