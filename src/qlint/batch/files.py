"""Lints many files: project by project, the clean ones are told apart here and the rest go to workers."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING

from qlint.analysis.collector import collector_paused
from qlint.batch.project_run import ProjectRun, Task
from qlint.filtering.configuration import Configuration
from qlint.linting.lint import Outcome
from qlint.project.groups import by_project

if TYPE_CHECKING:
    from qlint.project.store import Store


def lint_files(
    files: Mapping[str, bytes | None],
    configuration: Configuration,
    jobs: int | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    cache_dir: str | None = None,
) -> list[Outcome]:
    """An outcome for each absolute path, in order. A value other than None stands in for that file."""
    open_store = cache(partial(_open_store, cache_dir)) if cache_dir else None
    outcomes: list[dict[str, Outcome]] = []

    def unsettled_projects() -> Iterator[ProjectRun]:
        # The small ones come first, to give the workers something to do while the large ones are read.
        for root, paths in sorted(by_project(tasks).items(), key=lambda group: len(group[1])):
            project = ProjectRun(root, [tasks[path] for path in paths], open_store)
            outcomes.append(project.outcomes)
            if project.waiting:
                yield project

    with collector_paused():
        tasks = {path: Task(path, configuration.settings(path), content) for path, content in files.items()}
        projects = unsettled_projects()
        if first := next(projects, None):
            # Even one file goes to a worker, since a crash in the parser takes its process with it.
            from qlint.batch.pool import lint_in_workers

            lint_in_workers(chain([first], projects), jobs or _usable_cores(), on_progress)
        by_path = {path: outcome for found in outcomes for path, outcome in found.items()}
        gc.freeze()  # or the next collection, and the last at exit, would go through it all
        return [by_path.get(path) or Outcome(path) for path in files]


def _open_store(cache_dir: str) -> Store:
    from qlint.project.store import Store

    return Store(cache_dir)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
