"""What the rules of this family point to alike."""

from __future__ import annotations

from qlint.model.events import Op


def hanging_join(joins: list[Op]) -> tuple[Op | None, str]:
    return (joins[0] if joins else None), "the join that hangs"
