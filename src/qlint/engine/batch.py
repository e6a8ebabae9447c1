"""Lints many files: the clean ones are told apart here, and the rest go to worker processes."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping

from qlint.engine.configuration import Configuration
from qlint.engine.lint import COMMENT_MARK, Outcome, is_notebook, lint
from qlint.engine.session import Session

# Each worker loads the parser and parses shared modules again, which fewer files than this do not repay.
_FILES_PER_WORKER = 8


def lint_files(
    files: Mapping[str, bytes | None],
    configuration: Configuration,
    jobs: int | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    cache_dir: str | None = None,
) -> list[Outcome]:
    """An outcome for each absolute path, in order. A value other than None stands in for that file."""
    session = Session()
    settings = {path: configuration.settings(path) for path in files}
    on_disk = {path for path in files if files[path] is None and not is_notebook(path)}
    pending = dict.fromkeys(session.prepare(on_disk))
    for path in files:  # prepare() knows neither the other files nor a project's own kinds of queue
        queue_types = settings[path].queue_types
        if path not in on_disk or (queue_types and session.needs_analysis(path, queue_types)):
            pending[path] = None

    outcomes = {
        path: lint(session, path, settings[path])
        for path in files
        if path not in pending and (settings[path].baseline or session.mentions(path, COMMENT_MARK))
    }
    if pending:
        # Even one file goes to a worker, since a crash in the parser takes its process with it.
        from qlint.engine.pool import Task, lint_in_workers

        tasks = [Task(path, settings[path], files[path]) for path in pending]
        workers = max(1, min(jobs or _usable_cores(), len(tasks) // _FILES_PER_WORKER))
        outcomes.update(lint_in_workers(session, tasks, workers, on_progress))
    return [outcomes.get(path) or Outcome(path) for path in files]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
