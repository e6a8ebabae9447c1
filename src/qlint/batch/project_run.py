"""One project's share of a run: settles each file that needs no parser, and lists the rest."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.linting.lint import Outcome, lint
from qlint.project.selection import COMMENT_MARK, is_notebook

if TYPE_CHECKING:
    from qlint.caching.cache import ProjectCache
    from qlint.caching.evidence import Evidence
    from qlint.project.store import Store

# Fewer plain files than this are read sooner than a cache is opened.
_FILES_WORTH_CACHING = 100


class Task(NamedTuple):
    path: str
    settings: Settings
    content: bytes | None

    @property
    def is_on_disk(self) -> bool:
        """Whether what gets analysed is the file as it is stored."""
        return self.content is None and not is_notebook(self.path)


class ProjectRun:
    def __init__(self, root: str, tasks: list[Task], open_store: Callable[[], Store] | None) -> None:
        self.session = Session()
        self.outcomes: dict[str, Outcome] = {}
        self.waiting: deque[Task] = deque()  # for a worker
        self.cache: ProjectCache | None = None
        if open_store and (len(tasks) >= _FILES_WORTH_CACHING or not all(map(self._is_plain, tasks))):
            from qlint.caching.cache import ProjectCache

            self.session = Session()  # the cache's ground must be all that the session has read
            self.cache = ProjectCache(open_store(), root, self.session)
        for task in tasks:
            if not self._is_plain(task):
                self._settle(task)
        self._unanswered = len(self.waiting)
        self._save_if_done()

    def answer(self, task: Task, outcome: Outcome, evidence: Evidence | None) -> None:
        self.outcomes[task.path] = outcome
        if self.cache and evidence:
            self.cache.add(outcome, task.settings, evidence)
        self._unanswered -= 1
        self._save_if_done()

    def _is_plain(self, task: Task) -> bool:
        """Whether its bytes alone show that there is nothing to say about it."""
        if not task.is_on_disk or task.settings.baseline or task.settings.queue_types:
            return False
        summary = self.session.files.summary(task.path)
        return summary is not None and not (summary.grade or summary.mentions_qlint)

    def _settle(self, task: Task) -> None:
        path, settings, _ = task
        if not task.is_on_disk:
            self.waiting.append(task)
            return
        if self.cache and (outcome := self.cache.outcome(path, settings)):
            self.outcomes[path] = outcome
            return
        with self.session.journal.recording() as answers:
            if self.session.needs_analysis(path, settings.queue_types):
                self.waiting.append(task)
                return
            has_remarks = settings.baseline or self.session.mentions(path, COMMENT_MARK)
            self.outcomes[path] = lint(self.session, path, settings) if has_remarks else Outcome(path)
        if self.cache:
            from qlint.caching.evidence import evidence_of

            self.cache.add(self.outcomes[path], settings, evidence_of(answers))

    def _save_if_done(self) -> None:
        if self.cache and not self._unanswered:
            self.cache.save()
