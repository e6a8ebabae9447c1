"""What can be said about a project's files from their bytes, without parsing any."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from qlint.findings import AnalysisError
from qlint.project import disk, selection
from qlint.project.imports import Layout
from qlint.project.index import Index
from qlint.project.journal import Answers, Journal, Question, question
from qlint.project.sources import Files, Summary

# Compiled when first used: a commit of plain files needs neither.
_STANDARD = selection.STANDARD_MODULES.encode()
_QUEUE_IMPORT = rb"(?m)^\s*(?:from |import (?:[\w. ]+, ?)*)%b(?![\w.])|import .*\bqueue\b" % _STANDARD
_MAKER = (
    rb"\nclass (\w+)\([^)\n]*Queue|\ndef (\w+)\([^\n]*\n(?:[^\n]+\n){0,6}? +return [\w.]*Queue"
    rb"|from %b import [^\n]*?(?:\w*Queue as (\w+)|(\w*Queue)\b)" % _STANDARD
)


class Briefing(NamedTuple):
    """What one process has read, for another that would otherwise read it again."""

    summaries: dict[str, Summary | None]
    trees: dict[str, list[str]]


class Survey:
    """The analysis must learn about files only through methods marked `@question`, here or in the parts."""

    def __init__(self) -> None:
        self.journal = Journal()
        self.files = Files(self.journal)
        self.layout = Layout(self.journal)
        self.index = Index(self.files, self.layout)
        self._has_queues: dict[str, bool] = {}
        self._making: dict[str, list[str]] = {}  # the files that make queues, around each folder
        self._makes: dict[str, bool] = {}
        self._makers: dict[str, set[str]] = {}
        self._imported_makers: dict[str, list[str]] = {}

    def replay(self, questions: Iterable[Question]) -> Answers:
        """Today's answers to questions that a journal once noted."""
        owners = {"Survey": self, "Files": self.files, "Layout": self.layout, "Index": self.index}
        with self.journal.recording() as answers:
            for name, *arguments in questions:
                owner, method = name.split(".")
                with suppress(AnalysisError):  # noted as the answer
                    getattr(owners[owner], method)(*arguments)
        return answers

    def briefing(self, paths: Iterable[str]) -> Briefing:
        """Includes the files among which the analysis of `paths` will look for importers."""
        for folder in {os.path.dirname(path) for path in paths if self.has_queues(path)}:
            self._making_queues_around(folder)
        return Briefing(self.files.summaries, self.layout.trees)

    def learn(self, briefing: Briefing) -> None:
        self.files.summaries.update(briefing.summaries)
        self.layout.trees.update(briefing.trees)

    def substitute(self, path: str, content: bytes | str) -> None:
        """Let `content` stand in for a file. Typing seldom changes what other files know of it."""
        before = self.files.summaries.get(path)
        was_known = path in self.files.summaries
        self.files.forget(path)
        self.files.unsaved[path] = content
        after = self.files.summary(path)
        if before and after and (before.grade, before.imports) == (after.grade, after.imports):
            if self._makers.pop(path, None) is not None:
                self._imported_makers.clear()
        elif was_known:
            self._forget_links(path)

    def forget(self, path: str) -> None:
        """Read the file from disk again when it is next needed."""
        self.files.forget(path)
        self._forget_links(path)

    def refresh(self) -> None:
        """Drop whatever has changed on disk."""
        self.layout = Layout(self.journal)
        self.index = Index(self.files, self.layout)
        self._forget_links("")
        for path in self.files.summaries.keys() - self.files.unsaved.keys():
            if not disk.is_unchanged(path, self.files.stamps.get(path, ())):
                self.forget(path)

    def _forget_links(self, path: str) -> None:
        self.index.forget(path)
        self._makes.pop(path, None)
        self._makers.pop(path, None)
        for derived in (self._has_queues, self._making, self._imported_makers):
            derived.clear()

    def mentions(self, path: str, word: bytes) -> bool:
        if word != selection.COMMENT_MARK:
            return self.files.contains(path, word.decode())
        summary = self.files.summary(path)
        return summary is not None and summary.mentions_qlint

    def locate(self, importer: str, name: str) -> str | None:
        return self.layout.locate(importer, name)

    def submodule(self, package: str, name: str) -> str | None:
        return self.layout.submodule(package, name)

    def dotted_name(self, path: str) -> str:
        return self.layout.dotted_name(path)

    @question
    def is_selected(self, path: str) -> bool:
        summary = self.files.summary(path)
        return summary is not None and bool(summary.grade)

    @question
    def has_queues(self, path: str) -> bool:
        summary = self.files.summary(path)
        if not summary or not summary.grade & ~selection.WORKERS:
            return False
        if path not in self._has_queues:
            is_snippet = summary.grade & selection.QUEUE_CLASS and not summary.imports
            self._has_queues[path] = (
                bool(summary.grade & selection.QUEUES or is_snippet)
                or self._makes_queues(path)
                or self._is_linked(path)
            )
        return self._has_queues[path]

    def _is_linked(self, path: str) -> bool:
        """Whether a file that calls `put` or `get` shares an import with one that makes queues."""
        if any(self.index.importers_among(path, self._making_queues_around(os.path.dirname(path)))):
            return True
        origins = [origin for origin, _ in self._origins(path)]
        return any(map(self._makes_queues, origins)) or any(map(self._makes_imported_queues, origins))

    def _makes_imported_queues(self, path: str) -> bool:
        summary = self.files.summary(path)
        return summary is not None and bool(
            summary.grade & selection.QUEUE_CLASS and self.imported_makers(path)
        )

    def _making_queues_around(self, folder: str) -> list[str]:
        home = self.index.home(folder)
        if home not in self._making:
            self._making[home] = [*filter(self._makes_queues, self.index.neighbourhood(folder))]
        return self._making[home]

    def _origins(self, path: str) -> Iterable[tuple[str, set[str]]]:
        """The modules that a file imports and those that they re-export, with the names that it takes."""
        for source, names in self.index.imports(path).items():
            yield source, names
            if source.endswith("__init__.py"):
                yield from ((exported, names) for exported in self.index.imports(source))

    def _makes_queues(self, path: str) -> bool:
        if path not in self._makes:
            summary = self.files.summary(path)
            self._makes[path] = summary is not None and bool(
                summary.grade & selection.QUEUE_CLASS and re.search(_QUEUE_IMPORT, summary.imports)
            )
        return self._makes[path]

    @question
    def imported_makers(self, path: str) -> list[str]:
        """The queue classes and factories that a file takes from the project's other modules."""
        if path not in self._imported_makers:
            self._imported_makers[path] = [
                name
                for origin, names in self._origins(path)
                if self._makes_queues(origin)
                for name in sorted(self._makers_in(origin) & names)
            ]
        return self._imported_makers[path]

    def _makers_in(self, path: str) -> set[str]:
        if path not in self._makers:
            matches = re.findall(_MAKER, self.files.content(path))
            self._makers[path] = {b"".join(match).decode(errors="replace") for match in matches}
        return self._makers[path]

    @question
    def importers(self, path: str, names: frozenset[str]) -> Sequence[str]:
        """The files that take one of `names` from `path`, those with concurrency code of their own first."""
        found = []
        for user in self.index.importers(path):
            taken = self.index.taken(user, path)
            if taken & names or ("*" in taken and self.uses_any(user, names)):
                found.append(user)
        return sorted(found, key=lambda user: not self.is_selected(user))

    @question
    def uses_any(self, path: str, names: frozenset[str]) -> bool:
        """A name with a leading dot stands for an attribute that holds a queue."""
        content = self.files.content(path)
        return any(name in content and re.search(_use_of(name), content) for name in map(str.encode, names))


def _use_of(name: bytes) -> bytes:
    if name.startswith(b"."):
        return rb"\%b\.(?:put|get|join|task_done|empty|qsize|shutdown)|[(,] ?\w+(?<!self)\%b[,)]" % (
            name,
            name,
        )
    return rb"%b\b(?<!\w%b)" % (name, name)
