"""The flake8 plugin."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache

from qlint.analysis.session import Session
from qlint.filtering.configuration import Configuration, Flags
from qlint.linting.lint import Failure, Outcome
from qlint.linting.time_limit import OutOfTime, given_up, lint_in_time
from qlint.project.config import ConfigError
from qlint.report.text import display_path, pointer, printable

_NOT_ANALYSED = "QL000"
_SECONDS = 60


@cache
def _shared() -> tuple[Session, Configuration]:
    """One pair for each of flake8's processes, so that what many files need is read once."""
    # flake8 applies noqa comments itself, and may have been told not to.
    return Session(), Configuration(Flags(honour_noqa=False))


class Plugin:
    # flake8 supplies arguments by name, and asking for `tree` is what gets a plugin run once for each file.
    def __init__(self, tree: object, lines: list[str], filename: str) -> None:
        self._lines = lines
        self._filename = filename

    def run(self) -> Iterator[tuple[int, int, str, type[Plugin]]]:
        outcome = self._lint(os.path.abspath(self._filename))
        if failure := outcome.failure:
            text = f"{_NOT_ANALYSED} not analysed: {failure.message}"
            yield failure.line or 1, 0, printable(text), Plugin
        for finding in outcome.findings:
            text = f"{finding.code} {finding.level}: {finding.message} {pointer(finding)}"
            yield finding.span.line, finding.span.column - 1, printable(text), Plugin

    def _lint(self, path: str) -> Outcome:
        session, configuration = _shared()
        try:
            if configuration.excludes(path, os.getcwd()):
                return Outcome(path)
            settings = configuration.settings(path)
            seconds = configuration.config(os.path.dirname(path)).time_limit or _SECONDS
        except ConfigError as error:
            return Outcome(path, failure=Failure(f"{display_path(error.path)}: {error}"))
        try:
            return lint_in_time(session, path, settings, "".join(self._lines), seconds)
        except OutOfTime:
            _shared.cache_clear()
            return given_up(path, seconds)
