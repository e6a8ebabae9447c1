"""A hidden thread in each process, which reads the stacks whenever the watcher asks."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import _warnings
import contextlib
import os
import re
import sys
from time import sleep  # before gevent or a test can replace it
from typing import Any

from . import actors, history, ledger, waits
from .failures import report_uncaught_exceptions
from .mailbox import FOLDER_VARIABLE, WATCHER_VARIABLE, Mailbox
from .patches import Patches
from .proof import Proof, has_alarm, signal_handlers
from .records import Sample
from .silent_failures import remember_failed_jobs, silent_failures
from .snapshots import drop_snapshots
from .stacks import stack_of
from .workers import Process

FORK_WARNING = r"This process \(pid=\d+\) is multi-threaded"
_POLL_SECONDS = 0.01
_start_new_thread, _get_ident = _thread.start_new_thread, _thread.get_ident


def install() -> None:
    if FOLDER_VARIABLE in os.environ:
        start(Mailbox(os.environ[FOLDER_VARIABLE]), int(os.environ[WATCHER_VARIABLE]))


def start(mailbox: Mailbox, watcher: int) -> Patches:
    """Serve in this process, and in those that it forks, until the mailbox is removed."""

    def in_child() -> None:
        Process.main_thread, Process.is_ending = _get_ident(), False
        actors.hidden_threads.clear()
        history.forget()
        if _is_open(mailbox):
            start_hidden_thread(_serve, mailbox, watcher)

    patches = Patches()
    report_uncaught_exceptions(mailbox, patches)
    remember_failed_jobs(patches)
    history.keep_history(patches)
    ledger.keep_ledger(patches)
    start_hidden_thread(_serve, mailbox, watcher)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=in_child)
        # From 3.12, the probe's own thread would bring this warning on any program that forks.
        rule: Any = ("ignore", re.compile(FORK_WARNING), DeprecationWarning, None, 0)
        _warnings.filters.insert(0, rule)
    return patches


def start_hidden_thread(function: Any, *arguments: object) -> None:
    """Unlike a threading.Thread, it does not show in threading.enumerate() or active_count()."""

    def run() -> None:
        actors.hidden_threads.add(_get_ident())
        if sys.platform != "win32":
            # A signal delivered to this thread would not interrupt the main thread's wait.
            _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())
        try:
            function(*arguments)
        finally:
            actors.hidden_threads.discard(_get_ident())

    _start_new_thread(run, ())


def _serve(mailbox: Mailbox, watcher: int) -> None:
    answered = None
    while True:
        # In this order: a watcher that ends normally closes the mailbox first.
        is_orphaned = not _is_alive(watcher)
        if not _is_open(mailbox):
            return
        if is_orphaned:
            os._exit(1)  # nobody is left to clean up after a watcher that was killed
        # The program runs on meanwhile, and may change what is read, or use up the disk: try again next time.
        with contextlib.suppress(Exception):
            if answered is None:
                mailbox.post_sample(_introduction(0))
                answered = 1  # the request that opens the mailbox
            if (request := mailbox.latest_request()) != answered:
                if mailbox.is_end_announced():
                    _flush_output()
                mailbox.post_sample(_take_sample(request))
                answered = request
        sleep(_POLL_SECONDS)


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


def _introduction(request: int) -> Sample:
    is_free_threaded = not getattr(sys, "_is_gil_enabled", lambda: True)()
    return Sample(request, _thread.get_native_id(), is_free_threaded)


def _take_sample(request: int) -> Sample:
    everyone = actors.read_actors()
    try:
        return _sample_of(everyone, request)
    finally:
        drop_snapshots(everyone)


def _sample_of(everyone: list[actors.Actor], request: int) -> Sample:
    alone = proof = Proof(everyone, is_alone=True)
    if any(actor.wait and actor.wait.sort == "process" for actor in everyone):
        proof = Proof(everyone, is_alone=False)
    is_main_stuck = all(actor in alone.stuck for actor in everyone if actor.is_main)
    served = filter(None, (waits.manager_served(actor.frames) for actor in everyone))
    return _introduction(request)._replace(
        stacks=tuple(stack_of(actor, proof, alone) for actor in everyone if actor.is_listed),
        silent_failures=tuple(silent_failures(is_main_stuck)),
        threads=actors.python_threads(),
        is_quiet=is_main_stuck and not alone.reaches_out and all(a.wait for a in everyone if a.is_service),
        will_be_interrupted=has_alarm() or alone.can_end_process,
        handler_can_raise=alone.handler_can_raise,
        handles_signals=any(signal_handlers()),
        addresses=tuple(address for address, is_public in served if not is_public),
    )
