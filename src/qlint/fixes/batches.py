"""Picks the fixes that can be applied together, though each was planned without the others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qlint.findings import Edit, Finding, Repair


class Fix(NamedTuple):
    finding: Finding
    repair: Repair

    def territory(self) -> list[range]:
        """The finding's line and those that the fix claims, from 0, in order and apart."""
        line = self.finding.span.line
        found: list[range] = []
        for start, stop in sorted([(line - 1, line), *self.repair.claims]):
            if found and start <= found[-1].stop:
                found[-1] = range(found[-1].start, max(stop, found[-1].stop))
            else:
                found.append(range(start, stop))
        return found


def compatible(fixes: Iterable[Fix]) -> list[Fix]:
    """No two claim the same line or edit next to each other. They may share an edit, such as an import."""
    batch: list[Fix] = []
    edits: set[Edit] = set()
    claimed: set[int] = set()
    touched: set[int] = set()
    for fix in fixes:
        claims = {line for lines in fix.territory() for line in lines}
        own = [edit for edit in fix.repair.edits if edit not in edits]
        touches = {line for edit in own for line in range(edit.start, edit.end + 1)}
        if own and claims.isdisjoint(claimed) and touches.isdisjoint(touched):
            batch.append(fix)
            edits.update(own)
            claimed |= claims
            touched |= touches
    return batch


def edits_of(batch: Sequence[Fix]) -> list[Edit]:
    edits = dict.fromkeys(edit for fix in batch for edit in fix.repair.edits)
    return sorted(edits, key=lambda edit: (edit.start, edit.end))
