"""The user's choices, as they apply to one file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qlint.findings import LEVELS, Level, Signature


class Settings(NamedTuple):
    select: frozenset[str] | None = None  # codes; None is every rule
    ignore: frozenset[str] = frozenset()
    min_level: Level = "warning"
    fail_on: Level = "warning"
    strict: bool = False
    honour_noqa: bool = True
    own_rows: Mapping[str, str] = {}
    python: tuple[int, int] | None = None  # the oldest that the project is for
    baseline: Sequence[Signature] = ()  # the file's accepted findings

    def enables(self, code: str) -> bool:
        return (self.select is None or code in self.select) and code not in self.ignore

    def shows(self, level: Level) -> bool:
        return LEVELS.index(level) >= LEVELS.index(self.min_level)

    def fails(self, level: Level) -> bool:
        return LEVELS.index(level) >= LEVELS.index(self.fail_on)
