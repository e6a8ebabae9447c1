"""Watches the process that it is in, one test at a time, and gets its main thread out of a deadlock."""

from __future__ import annotations

import _thread
import contextlib
import math
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from time import monotonic, sleep
from typing import NoReturn

from qlint.runtime import kernel
from qlint.runtime.deadlocks import Deadlock
from qlint.runtime.hangs import KernelJudge, Sighting
from qlint.runtime.probe import history, sampler, silent_failures
from qlint.runtime.probe.mailbox import Mailbox
from qlint.runtime.probe.records import Stack
from qlint.runtime.probe.workers import Process
from qlint.runtime.watch import Ending, Outcome, outcome_of, with_probe

_PAUSE_SECONDS = 0.05
_GRACE_SECONDS = 0.1  # most tests are over by then, and are never looked at


class Guard:
    def __init__(self, fail: Callable[[], NoReturn]) -> None:
        """`fail` is called in the main thread, inside the wait, and raises."""
        self.deadlock: Outcome | None = None  # the first of the current test
        self.before_timeout: Outcome | None = None
        self.on_timeout: Callable[[Outcome], None] = lambda _: None
        self.deadline = math.inf
        self._fail, self._since, self._is_open = fail, math.inf, True
        self._condemned = math.inf  # when the phase began that is to be interrupted
        self._known: set[tuple[int, int]] = set()  # the threads that earlier tests left stuck
        self._began = 0
        self._looking = _thread.allocate_lock()
        self._resources = contextlib.ExitStack()
        folder = tempfile.TemporaryDirectory(prefix="qlint-probe-", ignore_cleanup_errors=True)
        self._mailbox = Mailbox(self._resources.enter_context(folder))
        self._mailbox.request_samples()
        self._own_threads: set[int] = set()
        self._judge = KernelJudge(self._mailbox, os.getpid(), self._own_threads)
        self._signal = signal.SIGRTMAX - 1
        self._resources.callback(signal.signal, self._signal, signal.signal(self._signal, self._interrupt))
        self._resources.enter_context(_environment(with_probe(os.environ, self._mailbox)))
        self._resources.callback(sampler.start(self._mailbox, os.getpid()).undo)
        sampler.start_hidden_thread(self._watch)

    def close(self) -> None:
        with self._looking:
            self._is_open = False
            self._resources.close()

    def begin_test(self, name: str) -> None:
        Process.test, self.deadlock, self.before_timeout = name, None, None
        self._began = kernel.now()
        history.forget()
        silent_failures.forget()
        self._mailbox.clear_failures()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        self._since = monotonic()
        try:
            yield
        finally:
            self._since = math.inf

    def _interrupt(self, *_: object) -> None:
        if self._condemned == self._since != math.inf:
            self._condemned = math.inf
            self._fail()

    def _watch(self) -> None:
        self._own_threads.add(_thread.get_native_id())
        watched = math.inf
        while self._is_open:
            sleep(_PAUSE_SECONDS)
            # A test may use up the descriptors, or put a mock in the place of what we call.
            with self._looking, contextlib.suppress(Exception):
                if self._is_open and monotonic() - (since := self._since) > _GRACE_SECONDS:
                    if since != watched:
                        watched = since
                        self._judge.restart()
                    self._look(since)

    def _look(self, since: float) -> None:
        if monotonic() >= self.deadline:
            self.deadline = math.inf
            self.before_timeout = self._outcome("timed out", self._judge.look_at_timeout())
            self.on_timeout(self.before_timeout)
        sighting = self._judge.look()
        deadlock = sighting and sighting.deadlock
        if sighting and deadlock and _stops_the_test(deadlock) and since == self._since:
            self.deadlock = self.deadlock or self._outcome("hung", sighting)
            self._condemned = since
            self._end_children(deadlock)
            signal.pthread_kill(Process.main_thread, self._signal)

    def _end_children(self, deadlock: Deadlock) -> None:
        """Those that this test started. Nothing else would end them, and the exit would wait for them."""
        for stack in deadlock.stuck:
            if (
                stack.pid != os.getpid()
                and stack.standing.is_main
                and kernel.start_time(stack.pid) >= self._began
            ):
                with contextlib.suppress(OSError):
                    os.kill(stack.pid, signal.SIGKILL)

    def _outcome(self, ending: Ending, sighting: Sighting) -> Outcome:
        outcome = outcome_of(ending, os.getpid(), sighting, self._mailbox.failures())

        def is_news(stack: Stack) -> bool:
            is_earlier = stack.started_by not in (None, Process.test) and stack.standing.is_idle
            return stack.standing.is_main or not (is_earlier or (stack.pid, stack.thread) in self._known)

        stacks = tuple(filter(is_news, outcome.stacks))
        if ending == "hung":
            self._known.update((s.pid, s.thread) for s in stacks if s.thread != os.getpid())
        return outcome._replace(stacks=stacks)

    def exit_blockers(self) -> Outcome | None:
        """The threads that Python would wait for at exit, and that nothing can end."""
        threads = (each for each in threading.enumerate() if each is not threading.main_thread())
        if all(each.daemon for each in threads):
            return None
        with self._looking:
            Process.is_ending = True
            try:
                sighting = self._judge.look_at_timeout()
            finally:
                Process.is_ending = False
        outcome = outcome_of("hung", os.getpid(), sighting, [])
        stuck = [s for s in outcome.stacks if s.pid == os.getpid() and s.standing.is_stuck and s.path]
        blockers = tuple(
            stack for stack in stuck if not stack.standing.is_daemon and not stack.standing.is_main
        )
        return outcome._replace(stacks=blockers, failures=(), running=()) if blockers else None


def _stops_the_test(deadlock: Deadlock) -> bool:
    """A test has nothing to serve, but may wait for a signal from a process that it has started."""
    if not deadlock.main or deadlock.is_awaiting_signal:
        return False
    return deadlock.is_closed or not deadlock.main.standing.is_parked


@contextlib.contextmanager
def _environment(wanted: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name, value in wanted.items() if os.environ.get(name) != value}
    os.environ.update({name: wanted[name] for name in before})
    yield
    for name, value in before.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
