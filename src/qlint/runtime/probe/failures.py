"""Notices the exceptions that end a thread, task or process. They are still printed as usual."""

from __future__ import annotations

import contextlib
import os
import sys
from types import TracebackType
from typing import Any

from .frames import function_of, is_users
from .mailbox import Mailbox
from .patches import Patches
from .records import Failure
from .workers import Process

# multiprocessing has no hook: these call traceback.print_exc() for a child, and for an item it cannot send.
_PRINTS_UNCAUGHT = {
    "multiprocessing.process.BaseProcess._bootstrap",
    "multiprocessing.queues.Queue._on_queue_feeder_error",
}


def report_uncaught_exceptions(mailbox: Mailbox, patches: Patches) -> None:
    def report(error: BaseException | None) -> None:
        if error is not None and not isinstance(error, SystemExit):
            with contextlib.suppress(OSError):
                mailbox.post_failure(failure_of(Process.name_of(), error))

    def on_main_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report(error)
        main_hook(kind, error, trace)

    def on_threading(threading: Any) -> None:
        # Not `threading.excepthook`, which the program or pytest may replace.
        make = threading._make_invoke_excepthook

        def make_reporting() -> Any:
            invoke = make()

            def report_and_invoke(thread: object) -> None:
                report(sys.exception())
                invoke(thread)

            return report_and_invoke

        patches.replace(threading, "_make_invoke_excepthook", make_reporting)

    def on_traceback(traceback: Any) -> None:
        print_exc = traceback.print_exc

        def on_print_exc(*arguments: Any, **keywords: Any) -> None:
            if function_of(sys._getframe(1)) in _PRINTS_UNCAUGHT:
                report(sys.exception())
            print_exc(*arguments, **keywords)

        patches.replace(traceback, "print_exc", on_print_exc)

    main_hook = sys.excepthook
    patches.replace(sys, "excepthook", on_main_error)
    patches.on_import("threading", on_threading)
    patches.on_import("traceback", on_traceback)


def failure_of(name: str, error: BaseException) -> Failure:
    places: list[tuple[str, int]] = []
    trace = error.__traceback__
    while trace:
        frame = trace.tb_frame
        if is_users(frame):
            places.insert(0, (frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    # A dataclass's generated method has no line that the user could open.
    places = [place for place in places if not place[0].startswith("<")] or places
    path, line = places[0] if places else (None, None)
    try:
        message = str(error)
    except Exception:
        message = "<str() failed>"
    return Failure(os.getpid(), name, type(error).__name__, message, path, line, tuple(places[1:]))
