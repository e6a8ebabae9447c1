"""Drops the `task_done()` calls of early exits, once a `finally` acknowledges for them."""

from __future__ import annotations

from collections.abc import Sequence

import libcst as cst

from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft
from qlint.model.events import Event


def without_early_acks(
    draft: Draft, early: Sequence[Event], work: Sequence[cst.CSTNode]
) -> dict[cst.CSTNode, list[cst.CSTNode]]:
    """Each must stand just before a jump out of `work`, so that the `finally` runs at the same moment."""
    exits = set(shapes.jumps(work))
    removals: dict[cst.CSTNode, list[cst.CSTNode]] = {}
    for ack in early:
        line = draft.own_line(draft.call(ack))
        after = draft.siblings(line)[1]
        require(after and shapes.is_plain_jump(after[0]) and shapes.only(after[0]) in exits)
        removals[line] = []
        removals[after[0]] = [shapes.under(shapes.comments_in(line), after[0])]
    return removals
