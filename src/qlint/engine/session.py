"""Holds what has been read and parsed of a project, for as long as a front end keeps it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from qlint.findings import AnalysisError, Finding
from qlint.project import selection
from qlint.project.imports import Layout
from qlint.project.index import Index
from qlint.project.sources import Files, stamp_of

if TYPE_CHECKING:
    from qlint.syntax.module import Module

_NO_TYPES: Mapping[str, str] = MappingProxyType({})


class Session:
    def __init__(self, *, skipping: bool = True) -> None:
        """Without `skipping`, every file is analysed and parsed whole. Tests use that to check the shortcuts."""
        self.skipping = skipping
        self.files = Files()
        self.layout = Layout()
        self.index = Index(self.files, self.layout)
        self._modules: dict[str, Module | None] = {}

    def analyse(
        self, path: str, content: bytes | str | None = None, queue_types: Mapping[str, str] = _NO_TYPES
    ) -> list[Finding] | None:
        """The findings of every rule and level in one file, or None if it holds no concurrency code."""
        if content is not None and self.files.unsaved.get(path) != content:
            self.forget(path)
            self.files.unsaved[path] = content
        if not self.needs_analysis(path, queue_types):
            return None
        if self.module(path) is None:
            self._modules.pop(path)
            self.files.text(path)  # raises the reason, unless it was only set aside

        from qlint.engine import worlds

        return [finding for finding, _ in worlds.analyse(self, path, queue_types)]

    def needs_analysis(self, path: str, queue_types: Mapping[str, str] = _NO_TYPES) -> bool:
        summary = self.files.summary(path)
        if summary is None or summary.grade & selection.WORKERS or not self.skipping:
            return True
        return self.has_queues(path) or any(
            self.mentions(path, name.rpartition(".")[2].encode()) for name in queue_types
        )

    def has_queues(self, path: str) -> bool:
        summary = self.files.summary(path)
        grade = summary.grade if summary else 0
        return bool(grade & selection.QUEUES or (grade & selection.MAYBE_QUEUES and self._is_linked(path)))

    def _is_linked(self, path: str) -> bool:
        """Whether a file that calls `put` or `get` shares an import with one that makes queues."""
        imported = list(self.index.imports(path))
        exported = [
            p for package in imported if package.endswith("__init__.py") for p in self.index.imports(package)
        ]
        return any(map(self._makes_queues, (*imported, *exported, *self.index.importers(path))))

    def _makes_queues(self, path: str) -> bool:
        summary = self.files.summary(path)
        return summary is not None and bool(summary.grade & selection.QUEUES)

    def prepare(self, paths: Iterable[str]) -> list[str]:
        """The paths that need analysis, with neighbours together."""
        return [path for path in sorted(paths) if self.needs_analysis(path)]

    def mentions(self, path: str, word: bytes) -> bool:
        summary = self.files.summary(path)
        if summary is None or word == b"qlint:":
            return summary is not None and summary.mentions_qlint
        return word in self.files.content(path)

    def text(self, path: str) -> str:
        module = self._modules.get(path)
        return module.text if module else self.files.text(path)

    def forget(self, path: str) -> None:
        """Read the file from disk again when it is next needed."""
        for known in (self.files.unsaved, self.files.summaries, self._modules):
            known.pop(path, None)
        self.index.forget(path)

    def refresh(self) -> None:
        """Drop whatever has changed on disk."""
        self.layout = Layout()
        self.index = Index(self.files, self.layout)
        for path, summary in list(self.files.summaries.items()):
            if path not in self.files.unsaved and not (summary and summary.stamp == _stamp(path)):
                self.forget(path)

    def set_aside(self, path: str) -> None:
        """Treat a module that does not parse as out of sight, until it is itself linted."""
        self._modules[path] = None

    # What the model asks about the project.

    def module(self, path: str) -> Module | None:
        if path not in self._modules:
            from qlint.syntax.module import Module

            try:
                self.files.summary(path)
                module = self._modules[path] = Module(path, self.files.text(path), lazy=self.skipping)
                module.facts["has queues"] = self.has_queues(path)
            except AnalysisError:
                self._modules[path] = None
        return self._modules[path]

    def locate(self, importer: str, name: str) -> str | None:
        return self.layout.locate(importer, name)

    def submodule(self, package: str, name: str) -> str | None:
        return self.layout.submodule(package, name)

    def dotted_name(self, path: str) -> str:
        return self.layout.dotted_name(path)

    def is_selected(self, path: str) -> bool:
        summary = self.files.summary(path)
        return summary is not None and bool(summary.grade)

    def importers(self, path: str, names: frozenset[str]) -> Sequence[str]:
        """The files that take one of `names` from `path`, those with concurrency code of their own first."""
        found = []
        for user in self.index.importers(path):
            taken = self.index.imports(user)[path]
            if taken & names or ("*" in taken and self.uses_any(user, names)):
                found.append(user)
        return sorted(found, key=lambda user: not self.is_selected(user))

    def uses_any(self, path: str, names: frozenset[str]) -> bool:
        content = self.files.content(path)
        return any(
            name.encode() in content and re.search(rb"\b%b\b" % name.encode(), content) for name in names
        )


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        return stamp_of(os.stat(path))
    except OSError:
        return None
