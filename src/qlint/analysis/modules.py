"""A project's modules and their indexes, as they are under one set of `queue-types` and `functions`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress

from qlint.findings import AnalysisError
from qlint.project import selection
from qlint.project.survey import Survey
from qlint.slicing import seeds
from qlint.slicing.index import Index
from qlint.slicing.links import Neighbourhood
from qlint.slicing.programs import Program, Project, alone
from qlint.syntax.module import Module

_MOST_KEPT_CHARACTERS = 8_000_000  # of source, which takes many times that in memory once it is parsed


class Modules:
    def __init__(self, survey: Survey, own_rows: Mapping[str, str], skipping: bool) -> None:
        self._survey, self.own_rows, self.skipping = survey, own_rows, skipping
        self._indexes: dict[str, Index] = {}
        self._projects: dict[str, Project] = {}

    def forget(self, path: str) -> None:
        self._indexes.pop(path, None)
        self._projects.clear()

    def release(self) -> None:
        for index in self._indexes.values():
            vars(index.module).clear()  # its items lead back to it, and the collector is paused
            vars(index).clear()
        self._indexes.clear()
        self._projects.clear()

    def trim(self) -> None:
        if sum(index.module.size for index in self._indexes.values()) > _MOST_KEPT_CHARACTERS:
            self._indexes.clear()
            self._survey.files.contents.clear()

    def index(self, path: str) -> Index:
        """Raises if the file cannot be decoded."""
        if path not in self._indexes:
            module = Module(path, self._survey.files.text(path), lazy=self.skipping)
            self._indexes[path] = Index(module, self._survey.importers.bindings(path), self.own_rows)
        elif path not in self._survey.files.unsaved or isinstance(self._survey.files.unsaved[path], bytes):
            self._survey.files.content(path)  # so that the journal misses nothing that an analysis rests on
        return self._indexes[path]

    def index_if_readable(self, path: str) -> Index | None:
        with suppress(AnalysisError):
            return self.index(path)
        return None

    def is_packaged(self, path: str) -> bool:
        return self._survey.is_packaged(path)

    def programs(self, path: str) -> list[Program]:
        """Those in which the file can have a finding."""
        if self._may_have(path, seeds.TAKES_PART) and (found := self._project(path).programs(path)):
            return found
        if not self._may_have(path, seeds.ANYTHING & ~seeds.QUEUE_CALL):
            return []
        index = self.index(path)
        return (
            [alone(index, self.is_packaged(path))]
            if index.all_seeds & ~seeds.QUEUE_CALL or not self.skipping
            else []
        )

    def _project(self, path: str) -> Project:
        importers = self._survey.importers
        home = importers.home(path)
        if home not in self._projects:
            modules = Neighbourhood(
                home, importers, self.index_if_readable, self._may_have, is_everything=not self.skipping
            )
            self._projects[home] = Project(modules)
        return self._projects[home]

    def _may_have(self, path: str, wanted: int) -> bool:
        signs, files = self._survey.signs(path), self._survey.files
        if wanted & (seeds.QUEUE | seeds.WORKER) and any(
            files.contains(path, name.rpartition(".")[2]) for name in self.own_rows
        ):
            return True
        return not self.skipping or bool(
            signs & selection.QUEUES
            or (signs & selection.QUEUE_CALLS and wanted & seeds.QUEUE_CALL)
            or (signs & selection.WORKERS and wanted & (seeds.WORKER | seeds.TASK | seeds.SIGNAL))
        )

    def without(self, unparsable: Collection[str]) -> Sources:
        return Sources(self, self._survey, unparsable)


class Sources:
    """What one analysis sees. A module that cannot be read or parsed is an empty one."""

    def __init__(self, modules: Modules, survey: Survey, unparsable: Collection[str]) -> None:
        self._modules, self._unparsable = modules, unparsable
        self.locate, self.submodule = survey.layout.locate, survey.layout.submodule
        self.is_test, self.is_imported = survey.is_test, survey.is_imported
        self.is_packaged, self.is_offered = survey.is_packaged, survey.is_offered
        self.is_imported_name, self.is_left_out = survey.is_imported_name, survey.is_left_out
        self.is_mentioned_elsewhere = survey.is_mentioned_elsewhere
        self.dotted_name, self.signs = survey.layout.dotted_name, survey.signs

    def index(self, path: str) -> Index:
        index = self._modules.index_if_readable(path)
        return index if index and path not in self._unparsable else Index(Module(path, ""), (), {})
