"""Holds the parsed modules of a project, for as long as a front end keeps it."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from qlint.analysis.collector import collector_paused
from qlint.findings import AnalysisError, Finding
from qlint.project import selection
from qlint.project.survey import Survey

if TYPE_CHECKING:
    from qlint.syntax.module import Module

_NO_TYPES: Mapping[str, str] = MappingProxyType({})
_MOST_KEPT_CHARACTERS = 8_000_000  # of parsed source, which takes many times that in memory


class Session(Survey):
    def __init__(self, *, skipping: bool = True) -> None:
        """Without `skipping`, every file is analysed and parsed whole: tests check the shortcuts by it."""
        super().__init__()
        self.skipping = skipping
        self._type_names: list[str] = []  # of the project's own kinds of queue
        self._modules: dict[str, Module] = {}
        self._in_sight: dict[str, Module | None] = {}  # those that the current analysis has asked for

    @collector_paused()
    def analyse(
        self, path: str, content: bytes | str | None = None, queue_types: Mapping[str, str] = _NO_TYPES
    ) -> list[Finding] | None:
        """The findings of every rule and level in one file, or None if it holds no concurrency code."""
        if content is not None and self.files.unsaved.get(path) != content:
            self.substitute(path, content)
        if not self.needs_analysis(path, queue_types):
            return None
        self._type_names = _last_names(queue_types)
        self._in_sight.clear()
        if sum(len(module.text) for module in self._modules.values()) > _MOST_KEPT_CHARACTERS:
            self._modules.clear()
            self.files.contents.clear()
        if self.module(path) is None:
            self.files.text(path)  # raises the reason

        from qlint.analysis import hazards

        return [finding for finding, _ in hazards.analyse(self, path, queue_types)]

    def needs_analysis(self, path: str, queue_types: Mapping[str, str] = _NO_TYPES) -> bool:
        summary = self.files.summary(path)
        if summary is None or summary.grade & selection.WORKERS or not self.skipping:
            return True
        return self.has_queues(path) or any(
            self.files.contains(path, name) for name in _last_names(queue_types)
        )

    def text(self, path: str) -> str:
        return self.files.text(path)

    def set_aside(self, path: str) -> None:
        """Treat a module that does not parse as out of sight, for the rest of this analysis."""
        self._in_sight[path] = None

    def module(self, path: str) -> Module | None:
        if path not in self._in_sight:
            try:
                self._in_sight[path] = self._current_module(path)
            except AnalysisError:
                self._in_sight[path] = None
        return self._in_sight[path]

    def _current_module(self, path: str) -> Module:
        """Each analysis asks afresh for all that a module is built from, so the journal misses none of it."""
        from qlint.syntax.module import Module

        text = self.files.text(path)
        makers = [name for name in self._type_names if name in text]
        has_queues = self.has_queues(path) or bool(makers)
        if has_queues:
            makers += self.imported_makers(path)
        facts: dict[object, object] = {"has queues": has_queues, "queue makers": makers}

        module, kept = Module(path, text, lazy=self.skipping), self._modules.get(path)
        if kept and kept.text == module.text and all(kept.facts[key] == facts[key] for key in facts):
            return kept
        module.facts.update(facts)
        self._modules[path] = module
        return module


def _last_names(queue_types: Mapping[str, str]) -> list[str]:
    return sorted({name.rpartition(".")[2] for name in queue_types})
