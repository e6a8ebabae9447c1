"""Worker processes that answer file by file, so that the death of one costs only the file it was on.

The standard pools cannot do this: one hangs when a worker dies, and the other fails every pending task.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from qlint.engine.lint import Failure, Outcome, lint
from qlint.engine.session import Session
from qlint.engine.settings import Settings

_CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
_LONGEST_RUN = 32
_PROGRESS_SECONDS = 0.1


class Task(NamedTuple):
    path: str
    settings: Settings
    content: bytes | None


class _Worker:
    def __init__(self, session: Session, others: Sequence[Connection]) -> None:
        context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
        self.connection, far_end = context.Pipe()
        self.run: deque[Task] = deque()  # handed over and not yet answered
        inherited = (session, [self.connection, *others]) if _CAN_FORK else (None, [])
        self._process = context.Process(target=_serve, args=(far_end, *inherited), daemon=True)
        self._process.start()
        far_end.close()

    def hand_over(self, run: list[Task]) -> None:
        self.run.extend(run)
        with suppress(ConnectionError):  # its death shows when we next read from it
            self.connection.send(run)

    def receive(self) -> Outcome | None:
        """The outcome of the next file, or None if the worker has died."""
        try:
            outcome: Outcome = self.connection.recv()
        except (EOFError, OSError):
            return None
        self.run.popleft()
        return outcome

    def cause_of_death(self) -> str:
        self._process.join()
        status = self._process.exitcode
        return signal.strsignal(-status) or f"signal {-status}" if status < 0 else f"exit status {status}"

    def stop(self) -> None:
        self._process.kill()  # it has nothing to save, and freeing its modules one by one takes time
        self._process.join()
        self.connection.close()


def lint_in_workers(
    session: Session, tasks: Sequence[Task], size: int, on_progress: Callable[[int, int], None]
) -> dict[str, Outcome]:
    waiting = deque(tasks)
    outcomes: dict[str, Outcome] = {}
    workers: list[_Worker] = []
    try:
        while len(outcomes) < len(tasks):
            while waiting and len(workers) < size:
                with _interrupts_held():
                    workers.append(_Worker(session, [worker.connection for worker in workers]))
            for worker in workers:
                if waiting and not worker.run:
                    worker.hand_over(_next_run(waiting, size))

            busy = [worker for worker in workers if worker.run]
            ready = wait([worker.connection for worker in busy], _PROGRESS_SECONDS)
            for worker in (worker for worker in busy if worker.connection in ready):
                outcome = worker.receive()
                if outcome is None:
                    failure = Failure(f"the analysis crashed: {worker.cause_of_death()}")
                    outcome = Outcome(worker.run.popleft().path, failure=failure)
                    waiting.extendleft(reversed(worker.run))
                    worker.stop()
                    workers.remove(worker)
                outcomes[outcome.path] = outcome
            on_progress(len(outcomes), len(tasks))
    finally:
        with _interrupts_held():
            for worker in workers:
                worker.stop()
    return outcomes


def _next_run(waiting: deque[Task], size: int) -> list[Task]:
    """Neighbours share modules, so they go together. Runs shrink, so that the workers finish together."""
    length = max(1, min(_LONGEST_RUN, len(waiting) // (2 * size)))
    return [waiting.popleft() for _ in range(length)]


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C must reach neither a worker that is starting nor a parent that has yet to list or stop one."""
    if not _CAN_FORK:
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(connection: Connection, session: Session | None, parent_ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    for end in parent_ends:  # held open here, they would hide the death of the parent
        end.close()
    # A parser that panics writes to the terminal, and may quote the source as it stands.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    session = session or Session()
    with suppress(EOFError, ConnectionError):
        while True:
            for path, settings, content in connection.recv():
                connection.send(lint(session, path, settings, content))
                if content is not None:  # or findings would depend on which worker had it
                    session.forget(path)
