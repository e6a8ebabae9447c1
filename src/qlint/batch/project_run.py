"""One project's share of a run: settles each file that needs no parser, and lists the rest."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.findings import AnalysisError
from qlint.linting.lint import Outcome, lint
from qlint.project.selection import COMMENT_MARK, is_notebook

if TYPE_CHECKING:
    from qlint.caching.cache import ProjectCache
    from qlint.caching.evidence import Evidence
    from qlint.project.store import Store
    from qlint.slicing.programs import Program

# Fewer plain files than this are read sooner than a cache is opened.
_FILES_WORTH_CACHING = 100


class Task(NamedTuple):
    path: str
    settings: Settings
    content: bytes | None
    programs: Sequence[Program] | None = None  # where the parent has worked them out

    @property
    def is_on_disk(self) -> bool:
        """Whether what gets analysed is the file as it is stored."""
        return self.content is None and not is_notebook(self.path)


class ProjectRun:
    def __init__(self, root: str, tasks: list[Task], open_store: Callable[[], Store] | None) -> None:
        session = Session()  # not kept, since every worker that is forked later would carry it
        self.outcomes: dict[str, Outcome] = {}
        self.waiting: deque[list[Task]] = deque()  # for the workers; files that share a program go together
        self._together: dict[str, list[Task]] = {}
        self._firsts: dict[str, str] = {}
        self.cache: ProjectCache | None = None
        if open_store and (
            len(tasks) >= _FILES_WORTH_CACHING or not all(_is_plain(session, t) for t in tasks)
        ):
            from qlint.caching.cache import ProjectCache

            session = Session()  # the cache's ground must be all that the session has read
            self.cache = ProjectCache(open_store(), root, session)
        for task in tasks:
            if not _is_plain(session, task):
                self._settle(session, task)
        self.waiting += sorted(self._together.values(), key=len, reverse=True)
        self.unanswered = sum(map(len, self.waiting))
        self.summaries = session.files.summaries  # so that no worker searches the files again
        session.release()
        self._save_if_done()

    def answer(self, task: Task, outcome: Outcome, evidence: Evidence | None) -> None:
        self.outcomes[task.path] = outcome
        if self.cache and evidence:
            self.cache.add(outcome, task.settings, evidence)
        self.unanswered -= 1
        self._save_if_done()

    def _settle(self, session: Session, task: Task) -> None:
        path, settings = task.path, task.settings
        if not task.is_on_disk:
            self.waiting.append([task])
            return
        if self.cache and (outcome := self.cache.outcome(path, settings)):
            self.outcomes[path] = outcome
            return
        with session.journal.recording() as answers:
            try:
                programs = session.programs(path, settings.own_rows)
            except AnalysisError:  # which `lint` reports
                self.outcomes[path] = lint(session, path, settings)
                return
            if programs:
                self._together.setdefault(self._first_of(programs), []).append(
                    task._replace(programs=programs)
                )
                return
            has_remarks = settings.baseline or session.mentions(path, COMMENT_MARK)
            self.outcomes[path] = lint(session, path, settings) if has_remarks else Outcome(path)
        if self.cache:
            from qlint.caching.evidence import evidence_of

            self.cache.add(self.outcomes[path], settings, evidence_of(answers))

    def _first_of(self, programs: Sequence[Program]) -> str:
        members = [member for program in programs for member in program.members]
        first = next((self._firsts[member] for member in members if member in self._firsts), members[0])
        self._firsts.update(dict.fromkeys(members, first))
        return first

    def _save_if_done(self) -> None:
        if not self.unanswered:
            if self.cache:
                self.cache.save()
            self.cache, self.summaries = None, {}


def _is_plain(session: Session, task: Task) -> bool:
    """Whether its bytes alone show that there is nothing to say about it."""
    if not task.is_on_disk or task.settings.baseline or task.settings.own_rows:
        return False
    summary = session.files.summary(task.path)
    return summary is not None and not (summary.signs or summary.mentions_qlint)
