"""The result of one check of a fixture."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Verdict(NamedTuple):
    result: Literal["confirmed", "failed", "skipped"]
    details: tuple[str, ...]  # what was seen, for a person to read
