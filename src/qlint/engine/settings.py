"""The user's choice of which findings to report."""

from __future__ import annotations

from typing import NamedTuple

from qlint.findings import LEVELS, Level


class Settings(NamedTuple):
    select: frozenset[str] | None = None  # codes; None is every rule
    ignore: frozenset[str] = frozenset()
    min_level: Level = "warning"
    honour_noqa: bool = True

    def enables(self, code: str) -> bool:
        return (self.select is None or code in self.select) and code not in self.ignore

    def shows(self, level: Level) -> bool:
        return LEVELS.index(level) >= LEVELS.index(self.min_level)
