"""Worker processes that answer file by file, so that the death of one costs only the file it was on.

The standard pools cannot do this: one hangs when a worker dies, and the other fails every pending task.
"""

from __future__ import annotations

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from qlint.batch.project_run import ProjectRun, Task
from qlint.batch.worker import Order, Reply, load_analyzer, serve
from qlint.linting.lint import Failure, Outcome

_CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
# Each worker parses shared modules again, which fewer files than this do not repay.
_FILES_PER_WORKER = 8
_LONGEST_RUN = 32
_PROGRESS_SECONDS = 0.1


class _Worker:
    def __init__(self, others: Sequence[Connection]) -> None:
        context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
        self.connection, far_end = context.Pipe()
        self.project: ProjectRun | None = None  # whose modules it holds
        self.run: deque[Task] = deque()  # handed over and not yet answered
        inherited = [self.connection, *others] if _CAN_FORK else []
        self._process = context.Process(target=serve, args=(far_end, inherited), daemon=True)
        self._process.start()
        far_end.close()

    def hand_over(self, project: ProjectRun, run: list[Task]) -> None:
        summaries = None if project is self.project else project.summaries
        self.project = project
        self.run.extend(run)
        with suppress(ConnectionError):  # its death shows when we next read from it
            self.connection.send(Order(run, summaries, project.cache is not None))

    def pass_on_answer(self) -> bool:
        """Give the project the outcome of the next file. False if the worker has died or retired."""
        assert self.project
        task = self.run.popleft()
        try:
            reply: Reply = self.connection.recv()
        except (EOFError, OSError):
            failure = Failure(f"the analysis crashed: {self.cause_of_death()}")
            reply = Reply(Outcome(task.path, failure=failure))
        if reply.is_last and self.run:
            self.project.waiting.appendleft(list(self.run))
        self.project.answer(task, reply.outcome, reply.evidence)
        return not reply.is_last

    def cause_of_death(self) -> str:
        self._process.join()
        status = self._process.exitcode
        return signal.strsignal(-status) or f"signal {-status}" if status < 0 else f"exit status {status}"

    def stop(self) -> None:
        self._process.kill()  # it has nothing to save, and freeing its modules one by one takes time
        self._process.join()
        self.connection.close()


class _Pool:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.projects: list[ProjectRun] = []
        self.workers: list[_Worker] = []
        self.done = self.total = 0

    def add(self, project: ProjectRun) -> None:
        self.projects.append(project)
        self.total += project.unanswered

    def size(self) -> int:
        return max(1, min(self.jobs, self.total // _FILES_PER_WORKER))

    def hand_out(self) -> None:
        while self._files_waiting() and len(self.workers) < self.size():
            # A lone worker loads it itself, while we read the files around its own. Later ones inherit it.
            if _CAN_FORK and (self.size() > 1 or self.done):
                with suppress(Exception):  # lint() meets the same fault, and reports it
                    load_analyzer()
            with _interrupts_held():
                self.workers.append(_Worker([worker.connection for worker in self.workers]))
        for worker in self.workers:
            if not worker.run and (waiting := self._files_waiting()):
                project = self._project_for(worker)
                # Neighbours share modules, so they go together. Runs shrink, so that workers finish together.
                length, run = min(waiting // (4 * self.size()), _LONGEST_RUN), project.waiting.popleft()
                while project.waiting and len(run) < length:
                    run += project.waiting.popleft()
                worker.hand_over(project, run)

    def collect(self, seconds: float) -> None:
        """Take every answer that has come, waiting so long for the first."""
        while ready := wait([worker.connection for worker in self.workers if worker.run], seconds):
            seconds = 0
            for worker in [worker for worker in self.workers if worker.connection in ready]:
                self.done += 1
                if not worker.pass_on_answer():
                    worker.stop()
                    self.workers.remove(worker)

    def _files_waiting(self) -> int:
        return self.total - self.done - sum(len(worker.run) for worker in self.workers)

    def _project_for(self, worker: _Worker) -> ProjectRun:
        """Its own, or else one that has no worker, so that few are parsed twice.

        A program cannot be shared out, so the one with the most files must not be left for last.
        """
        if worker.project and worker.project.waiting:
            return worker.project
        taken = [other.project for other in self.workers]
        unfinished = (project for project in self.projects if project.waiting)
        return max(
            unfinished,
            key=lambda project: (project not in taken, len(project.waiting[0]), len(project.waiting)),
        )


def lint_in_workers(
    projects: Iterator[ProjectRun], jobs: int, on_progress: Callable[[int, int], None]
) -> None:
    """Answer each project's waiting files. The workers begin while later projects are still being read."""
    pool = _Pool(jobs)
    try:
        for project in projects:
            pool.add(project)
            if pool.size() > 1:
                pool.collect(0)
                pool.hand_out()
            on_progress(pool.done, pool.total)
        while pool.done < pool.total:
            pool.hand_out()
            pool.collect(_PROGRESS_SECONDS)
            on_progress(pool.done, pool.total)
    finally:
        with _interrupts_held():
            for worker in pool.workers:
                worker.stop()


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
