"""What can be said about a project's files from their bytes, without parsing any."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from qlint.findings import AnalysisError
from qlint.project import disk, selection, usage
from qlint.project.importers import Importers, is_test
from qlint.project.imports import Layout
from qlint.project.journal import Answers, Journal, Question, question
from qlint.project.sources import Files


class Survey:
    """The analysis must learn about files only through methods marked `@question`, here or in the parts."""

    def __init__(self) -> None:
        self.journal = Journal()
        self.files = Files(self.journal)
        self.layout = Layout(self.journal)
        self.importers = Importers(self.files, self.layout)

    def replay(self, questions: Iterable[Question]) -> Answers:
        """Today's answers to questions that a journal once noted."""
        parts = {"Files": self.files, "Layout": self.layout}
        with self.journal.recording() as answers:
            for name, *arguments in questions:
                owner, method = name.split(".")
                with suppress(AnalysisError):  # noted as the answer
                    getattr(parts.get(owner, self), method)(*arguments)
        return answers

    def substitute(self, path: str, content: bytes | str) -> None:
        """Let `content` stand in for a file. A host such as flake8 hands over what is stored anyway."""
        before = self._stored_text(path)
        self.files.forget(path)
        self.files.unsaved[path] = content
        if before is None or before != self._stored_text(path):
            self._on_change(path)

    def _stored_text(self, path: str) -> str | None:
        with suppress(AnalysisError):
            return self.files.text(path)
        return None

    def forget(self, path: str) -> None:
        """Read the file from disk again when it is next needed."""
        self.files.forget(path)
        self._on_change(path)

    def refresh(self) -> None:
        """Drop whatever has changed on disk."""
        self.layout = Layout(self.journal)
        self.importers = Importers(self.files, self.layout)
        self._on_change("")
        for path in self.files.summaries.keys() - self.files.unsaved.keys():
            if not disk.is_unchanged(path, self.files.stamps.get(path, ())):
                self.forget(path)

    def _on_change(self, path: str) -> None:
        self.importers.forget(path)

    def mentions(self, path: str, word: bytes) -> bool:
        if word != selection.COMMENT_MARK:
            return self.files.contains(path, word.decode())
        summary = self.files.summary(path)
        return summary is not None and summary.mentions_qlint

    @question
    def signs(self, path: str) -> int:
        summary = self.files.summary(path)
        return summary.signs if summary else 0

    @question
    def is_test(self, path: str) -> bool:
        """By its name, or by a folder at or below its home."""
        home = self.importers.home(path)
        return is_test(path, home if self.layout.project(home) else os.path.dirname(home))

    @question
    def is_imported(self, path: str) -> bool:
        return self.is_packaged(path) or bool(self.importers.of(path, self.importers.home(path)))

    @question
    def is_packaged(self, path: str) -> bool:
        return self.layout.is_packaged(path) or usage.is_in_namespace_package(
            self.importers, self.layout, path
        )

    @question
    def is_offered(self, path: str, name: str) -> bool:
        return usage.is_offered(self.importers, path, name)

    @question
    def is_left_out(self, path: str) -> bool:
        return usage.is_left_out(self.importers, self.files, path)

    @question
    def is_imported_name(self, path: str, name: str) -> bool:
        return usage.is_imported(self.importers, self.files, path, name)

    @question
    def is_mentioned_elsewhere(self, path: str, word: str) -> bool:
        return usage.is_mentioned_elsewhere(self.importers, self.files, path, word)
