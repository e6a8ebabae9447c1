"""A hidden thread in each process, which reads the stacks whenever the watcher asks."""

from __future__ import annotations

import _thread
import contextlib
import functools
import os
import signal
import sys
import time
import warnings

from .failures import report_uncaught_exceptions
from .frames import is_users_module
from .mailbox import FOLDER_VARIABLE, WATCHER_VARIABLE, Mailbox
from .records import Sample
from .silent_failures import remember_failed_jobs, silent_failures
from .stacks import read_stacks

_POLL_SECONDS = 0.01


def install() -> None:
    if FOLDER_VARIABLE not in os.environ:
        return
    mailbox = Mailbox(os.environ[FOLDER_VARIABLE])
    watcher = int(os.environ[WATCHER_VARIABLE])

    def start() -> None:
        # Unlike a threading.Thread, it does not show in threading.enumerate() or active_count().
        _thread.start_new_thread(_serve, (mailbox, watcher))

    report_uncaught_exceptions(mailbox)
    remember_failed_jobs()
    start()
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=start)
        # From 3.12, the probe's own thread would bring this warning on any program that forks.
        warnings.filterwarnings("ignore", r"This process \(pid=\d+\) is multi-threaded", DeprecationWarning)


def _serve(mailbox: Mailbox, watcher: int) -> None:
    if sys.platform != "win32":
        # A signal delivered to this thread would not interrupt the main thread's wait.
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    answered = None
    while True:
        # In this order: a watcher that ends normally closes the mailbox first.
        is_orphaned = not _is_alive(watcher)
        if not _is_open(mailbox):
            return
        if is_orphaned:
            os._exit(1)  # nobody is left to clean up after a watcher that was killed
        # The program runs on meanwhile, and may be out of descriptors or disk: try again next time.
        with contextlib.suppress(OSError, RuntimeError):
            if answered is None:
                mailbox.post_sample(Sample(0, _thread.get_native_id()))
                answered = 1  # the request that opens the mailbox
            if (request := mailbox.latest_request()) != answered:
                if mailbox.is_end_announced():
                    _flush_output()
                mailbox.post_sample(_take_sample(request))
                answered = request
        time.sleep(_POLL_SECONDS)


def _is_alive(watcher: int) -> bool:
    try:
        if sys.platform != "win32":
            os.kill(watcher, 0)
    except OSError as error:
        # A PermissionError means only that the program has become another user.
        return not isinstance(error, ProcessLookupError)
    return True


def _is_open(mailbox: Mailbox) -> bool:
    try:
        mailbox.latest_request()
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return True


def _flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):  # the program may have closed or replaced it
            stream.flush()


def _take_sample(request: int) -> Sample:
    stacks = tuple(read_stacks())
    failures = tuple(silent_failures(is_at_rest=all(stack.is_blocked for stack in stacks)))
    return Sample(request, _thread.get_native_id(), stacks, failures, _expects_signal())


def _expects_signal() -> bool:
    if sys.platform != "win32" and signal.getitimer(signal.ITIMER_REAL)[0] > 0:
        return True
    # Python itself, asyncio.run() and the fork server have handlers too, which bring no work.
    handlers = (signal.getsignal(number) for number in signal.valid_signals())
    functions = (handler.func if isinstance(handler, functools.partial) else handler for handler in handlers)
    return any(callable(each) and is_users_module(str(getattr(each, "__module__", ""))) for each in functions)
