"""The flake8 plugin."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache

from qlint.engine.lint import lint
from qlint.engine.session import Session
from qlint.engine.settings import Settings
from qlint.report.text import pointer, printable

_NOT_ANALYSED = "QL000"
# flake8 applies noqa comments itself, and may have been told not to.
_SETTINGS = Settings(honour_noqa=False)


@cache
def _session() -> Session:
    """One for each of flake8's processes, so that a module consulted for many files is parsed once."""
    return Session()


class Plugin:
    # flake8 supplies arguments by name, and asking for `tree` is what gets a plugin run once for each file.
    def __init__(self, tree: object, lines: list[str], filename: str) -> None:
        self._lines = lines
        self._filename = filename

    def run(self) -> Iterator[tuple[int, int, str, type[Plugin]]]:
        outcome = lint(_session(), os.path.abspath(self._filename), _SETTINGS, "".join(self._lines))
        if failure := outcome.failure:
            text = f"{_NOT_ANALYSED} not analysed: {failure.message}"
            yield failure.line or 1, 0, printable(text), Plugin
        for finding in outcome.findings:
            text = f"{finding.code} {finding.level}: {finding.message} {pointer(finding)}"
            yield finding.span.line, finding.span.column - 1, printable(text), Plugin
