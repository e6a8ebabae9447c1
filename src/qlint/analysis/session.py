"""Holds a project's modules and results, for as long as a front end keeps it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from qlint.analysis.collector import collector_paused
from qlint.findings import Finding
from qlint.project.importers import Importers
from qlint.project.journal import Shared, question
from qlint.project.survey import Survey

if TYPE_CHECKING:
    from qlint.analysis.modules import Modules
    from qlint.analysis.results import Result
    from qlint.model.model import Version
    from qlint.slicing.programs import Program

_NO_ROWS: Mapping[str, str] = MappingProxyType({})


class Analysis(NamedTuple):
    findings: list[Finding]  # of every rule and level
    spent_budgets: tuple[int, ...]  # the lines where one ran out
    elsewhere: list[Finding]  # those in other files that this one is a party to


class Session(Survey):
    def __init__(self, *, skipping: bool = True) -> None:
        """Without `skipping`, all is parsed and all is in the slice. Tests check the shortcuts by it."""
        super().__init__()
        self.skipping = skipping
        self._modules: dict[frozenset[str], Modules] = {}
        self._programs: dict[tuple[str, frozenset[str]], Sequence[Program]] = {}
        self._results: dict[tuple[Program, frozenset[str], Version | None], tuple[Result, Shared]] = {}

    def analyse(
        self, path: str, content: bytes | str | None = None, own_rows: Mapping[str, str] = _NO_ROWS
    ) -> list[Finding] | None:
        analysis = self.analysis(path, content, own_rows)
        return None if analysis is None else [finding for finding in analysis.findings if not finding.is_safe]

    @collector_paused()
    def analysis(
        self,
        path: str,
        content: bytes | str | None = None,
        own_rows: Mapping[str, str] = _NO_ROWS,
        python: Version | None = None,
    ) -> Analysis | None:
        """None if the file holds no concurrency code."""
        if content is not None and self.files.unsaved.get(path) != content:
            self.substitute(path, content)
        programs = self.programs(path, own_rows)
        if not programs:
            return None
        results: list[Result] = []
        for program in programs:
            if not program.is_fallback or not any(result.is_conclusive for result in results):
                results.append(self._result(program, own_rows, python))
        for result in results:
            if path in result.errors:
                raise result.errors[path]
        spent = {line for result in results for line in result.spent_budgets.get(path, ())}
        others = (found for result in results for file, found in result.findings.items() if file != path)
        return Analysis(
            _merged([result.findings.get(path, []) for result in results]),
            tuple(sorted(spent)),
            [finding for found in others for finding in found if path in finding.party_paths],
        )

    def programs(self, path: str, own_rows: Mapping[str, str] = _NO_ROWS) -> Sequence[Program]:
        """Those that the file is a member of. Raises if it has concurrency code and cannot be decoded."""
        if self.files.summary(path) is None:
            self.files.content(path)  # raises the reason
        if self.skipping and not own_rows and not self.signs(path):
            return ()
        return self.programs_with(path, _as_key(own_rows))

    @question
    def programs_with(self, path: str, types: frozenset[str]) -> Sequence[Program]:
        if (path, types) not in self._programs:
            self._programs[path, types] = tuple(
                self.modules(dict(pair.split("=") for pair in types)).programs(path)
            )
        return self._programs[path, types]

    def learn(self, path: str, own_rows: Mapping[str, str], programs: Sequence[Program]) -> None:
        """Take over what another process has worked out."""
        self._programs[path, _as_key(own_rows)] = programs

    def modules(self, own_rows: Mapping[str, str] = _NO_ROWS) -> Modules:
        from qlint.analysis.modules import Modules

        key = _as_key(own_rows)
        if key not in self._modules:
            self._modules[key] = Modules(self, own_rows, self.skipping)
        return self._modules[key]

    def release(self) -> None:
        """Let go of the modules and their imports, and keep what was worked out from them."""
        for modules in self._modules.values():
            modules.release()
        self._modules.clear()
        self.importers = Importers(self.files, self.layout)
        self.files.contents.clear()

    def _result(self, program: Program, own_rows: Mapping[str, str], python: Version | None) -> Result:
        from qlint.analysis import results

        key = (program, _as_key(own_rows), python)
        if key not in self._results:
            modules = self.modules(own_rows)
            modules.trim()
            with self.journal.recording_apart() as shared:
                self._results[key] = results.analyse(modules, program, python), shared
        result, shared = self._results[key]
        self.journal.rest_on(shared)
        return result

    def _on_change(self, path: str) -> None:
        super()._on_change(path)
        self._programs.clear()
        self._results.clear()
        for modules in self._modules.values():
            modules.forget(path)

    def text(self, path: str) -> str:
        return self.files.text(path)


def _as_key(own_rows: Mapping[str, str]) -> frozenset[str]:
    return frozenset(f"{name}={kind}" for name, kind in own_rows.items())


def _merged(by_program: list[list[Finding]]) -> list[Finding]:
    """A place gets its gravest finding, and only a fix that suits every program that has one there."""
    alike: dict[object, list[Finding]] = {}
    for finding in (finding for findings in by_program for finding in findings):
        alike.setdefault((finding.span[:3], finding.code), []).append(finding)
    found = []
    for group in alike.values():
        gravest = max(group, key=lambda finding: finding.gravity)
        repairs = [finding.repair for finding in group if not finding.is_safe]
        if len({repair and repair.edits for repair in repairs}) > 1:
            gravest = gravest._replace(fix=None, repair=None)
        elif unsafe := next((repair for repair in repairs if repair and not repair.is_safe), None):
            gravest = gravest._replace(fix="unsafe", repair=unsafe)
        found.append(gravest)
    return sorted(found, key=lambda finding: (finding.span, finding.code))
