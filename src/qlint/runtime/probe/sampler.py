"""A hidden thread in each process, which reads the stacks whenever the watcher asks."""

from __future__ import annotations

import _thread
import contextlib
import os
import signal
import sys
import time

from .failures import failed_tasks, report_uncaught_exceptions
from .mailbox import FOLDER_VARIABLE, WATCHER_VARIABLE, Mailbox
from .records import Sample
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
    start()
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=start)


def _serve(mailbox: Mailbox, watcher: int) -> None:
    if sys.platform != "win32":
        # A signal delivered to this thread would not interrupt the main thread's wait.
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    answered = None
    while not _is_abandoned(mailbox, watcher):
        # The program runs on meanwhile, and may be out of descriptors or disk: try again next time.
        with contextlib.suppress(OSError, RuntimeError):
            if answered is None:
                mailbox.post_sample(Sample(0, _thread.get_native_id()))
                answered = 1  # the request that opens the mailbox
            if (request := mailbox.latest_request()) != answered:
                mailbox.post_sample(_take_sample(request))
                answered = request
        time.sleep(_POLL_SECONDS)
    # Nobody is left to clean up after a watcher that was killed.
    os._exit(1)


def _is_abandoned(mailbox: Mailbox, watcher: int) -> bool:
    try:
        if sys.platform != "win32":
            os.kill(watcher, 0)
        mailbox.latest_request()
    except OSError as error:
        # A PermissionError means only that the program has become another user.
        return isinstance(error, ProcessLookupError | FileNotFoundError)
    return False


def _take_sample(request: int) -> Sample:
    stacks = tuple(read_stacks())
    has_alarm = sys.platform != "win32" and signal.getitimer(signal.ITIMER_REAL)[0] > 0
    # Finding failed tasks walks the whole heap, which is worth it, and safe, only when nothing runs.
    failed = tuple(failed_tasks()) if all(stack.is_blocked for stack in stacks) else ()
    return Sample(request, _thread.get_native_id(), stacks, failed, has_alarm)
