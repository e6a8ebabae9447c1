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

_STANDARD = selection.STANDARD_MODULES.encode()
_QUEUE_IMPORT = re.compile(
    rb"(?m)^\s*(?:from |import (?:[\w. ]+, ?)*)%b(?![\w.])|import .*\bqueue\b" % _STANDARD
)
_MAKER = re.compile(
    rb"\nclass (\w+)\([^)\n]*Queue|\ndef (\w+)\([^\n]*\n(?:[^\n]+\n){0,6}? +return [\w.]*Queue"
    rb"|from %b import [^\n]*?(\w*Queue)\b" % _STANDARD
)
_NO_TYPES: Mapping[str, str] = MappingProxyType({})


class Session:
    def __init__(self, *, skipping: bool = True) -> None:
        """Without `skipping`, every file is analysed and parsed whole. Tests use that to check the shortcuts."""
        self.skipping = skipping
        self.files = Files()
        self.layout = Layout()
        self.index = Index(self.files, self.layout)
        self._type_names: set[str] = set()  # of the project's own kinds of queue
        self._makers: dict[str, set[str]] = {}
        self._modules: dict[str, Module | None] = {}

    def analyse(
        self, path: str, content: bytes | str | None = None, queue_types: Mapping[str, str] = _NO_TYPES
    ) -> list[Finding] | None:
        """The findings of every rule and level in one file, or None if it holds no concurrency code."""
        if content is not None and self.files.unsaved.get(path) != content:
            self.forget(path)
            self.files.unsaved[path] = content
        if not self._type_names.issuperset(names := _last_names(queue_types)):
            self._type_names |= names
            self._modules.clear()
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
            self.mentions(path, name.encode()) for name in _last_names(queue_types)
        )

    def has_queues(self, path: str) -> bool:
        summary = self.files.summary(path)
        if not summary or not summary.grade & ~selection.WORKERS:
            return False
        is_snippet = summary.grade & selection.QUEUE_CLASS and not summary.imports
        return (
            bool(summary.grade & selection.QUEUES or is_snippet)
            or self._makes_queues(path)
            or self._is_linked(path)
        )

    def _is_linked(self, path: str) -> bool:
        """Whether a file that calls `put` or `get` shares an import with one that makes queues."""
        imported = list(self.index.imports(path))
        exported = [
            p for package in imported if package.endswith("__init__.py") for p in self.index.imports(package)
        ]
        return any(map(self._makes_queues, (*imported, *exported, *self.index.importers(path))))

    def _makes_queues(self, path: str) -> bool:
        summary = self.files.summary(path)
        return summary is not None and bool(
            summary.grade & selection.QUEUE_CLASS and _QUEUE_IMPORT.search(summary.imports)
        )

    def _imported_makers(self, path: str) -> list[str]:
        """The queue classes and factories that a file takes from the project's other modules."""
        found = []
        for source, names in self.index.imports(path).items():
            is_package = source.endswith("__init__.py")
            for origin in (source, *(self.index.imports(source) if is_package else ())):
                if self._makes_queues(origin):
                    if origin not in self._makers:
                        matches = _MAKER.findall(self.files.content(origin))
                        self._makers[origin] = {b"".join(match).decode(errors="replace") for match in matches}
                    found += sorted(self._makers[origin] & names)
        return found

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
        for known in (self.files.unsaved, self.files.summaries, self._modules, self._makers):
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
                makers = [name for name in sorted(self._type_names) if name in module.text]
                has_queues = module.facts["has queues"] = self.has_queues(path) or bool(makers)
                module.facts["queue makers"] = makers + self._imported_makers(path) if has_queues else []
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
        """A name with a leading dot stands for an attribute that holds a queue."""
        content = self.files.content(path)
        for name in (name.encode() for name in names):
            pattern = rb"\%b\.(?:put|get|join|task_done|empty|qsize|shutdown)|[(,] ?\w+(?<!self)\%b[,)]" % (
                name,
                name,
            )
            if name in content and re.search(
                pattern if name[:1] == b"." else rb"%b\b(?<!\w%b)" % (name, name), content
            ):
                return True
        return False


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        return stamp_of(os.stat(path))
    except OSError:
        return None


def _last_names(queue_types: Mapping[str, str]) -> set[str]:
    return {name.rpartition(".")[2] for name in queue_types}
