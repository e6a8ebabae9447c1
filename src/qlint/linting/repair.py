"""Fixes one file in memory, in rounds. A round applies all the fixes that cannot clash, and analyses once."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.findings import Finding
from qlint.fixes.applying import DamageError, apply_edits
from qlint.fixes.batches import Fix, compatible, edits_of
from qlint.fixes.moves import Moves
from qlint.linting.leftovers import left_by
from qlint.linting.lint import Outcome, lint

# A fix can bring another finding to light, but seldom more than one.
_ROUNDS_PER_FINDING = 4

Refusal = tuple[Finding, str]


class Repaired(NamedTuple):
    content: bytes
    fixed: int  # findings
    refusals: list[Refusal]  # fixes that were on offer, and why they were not kept
    left: list[Finding]  # what remains of the hazards that were only half cured


def is_wanted(finding: Finding, allows_unsafe: bool) -> bool:
    return finding.fix == "safe" or (finding.fix == "unsafe" and allows_unsafe)


def repair(session: Session, path: str, content: bytes, settings: Settings, allows_unsafe: bool) -> Repaired:
    file = _File(session, path, content, settings)
    for _ in range(_ROUNDS_PER_FINDING * len(file.outcome.findings)):
        batch = compatible(file.fixes(allows_unsafe))
        if not batch:
            break
        file.apply(batch)
    session.forget(path)
    return Repaired(file.content, file.fixed, file.refusals, file.left)


class _File:
    def __init__(self, session: Session, path: str, content: bytes, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self.content, self.outcome = content, lint(session, path, settings, content)
        self.fixed = 0
        self.refusals: list[Refusal] = []
        self.left: list[Finding] = []

    def fixes(self, allows_unsafe: bool) -> list[Fix]:
        refused = {(finding.code, finding.span[:3]) for finding, _ in self.refusals}
        return [
            Fix(finding, (allows_unsafe and finding.repair.whole) or finding.repair)
            for finding in self.outcome.findings
            if finding.repair and is_wanted(finding, allows_unsafe)
            if (finding.code, finding.span[:3]) not in refused
        ]

    def apply(self, batch: Sequence[Fix]) -> None:
        """Keeps the whole batch, or refuses some of it and leaves the rest to the next round."""
        try:
            content, after = self._tried(batch)
        except DamageError as error:
            if culprits := self._culprits(batch, error):
                self.refusals += culprits
            else:  # they do harm only together
                self.apply(batch[: len(batch) // 2])
            return
        moves = Moves(self.outcome.path, self.outcome.text, edits_of(batch))
        cures = _cures(batch, self.outcome, after, moves)
        if futile := [fix.finding for fix, cured in zip(batch, cures, strict=True) if cured <= 0]:
            self.refusals += [(finding, "the finding would remain") for finding in futile]
            return
        self.left += [left_by(fix.finding) for fix in batch if fix.repair.is_partial]
        self.left = [moves.finding(finding) for finding in self.left]
        self.refusals = [(moves.finding(finding), reason) for finding, reason in self.refusals]
        self.content, self.outcome, self.fixed = content, after, self.fixed + sum(cures)

    def _tried(self, batch: Sequence[Fix]) -> tuple[bytes, Outcome]:
        content = apply_edits(self.content, edits_of(batch))
        after = lint(self._session, self.outcome.path, self._settings, content)
        if after.failure:
            raise DamageError(f"the result could not be analysed: {after.failure.message}")
        return content, after

    def _culprits(self, batch: Sequence[Fix], damage: DamageError) -> list[Refusal]:
        if len(batch) == 1:
            return [(batch[0].finding, str(damage))]
        found = []
        for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
            try:
                self._tried(half)
            except DamageError as error:
                found += self._culprits(half, error)
        return found


def _cures(batch: Sequence[Fix], before: Outcome, after: Outcome, moves: Moves) -> list[int]:
    """For each fix, how many fewer findings its rule has in the lines that it claims."""
    earlier, later = (sorted(outcome.findings, key=_place) for outcome in (before, after))
    counts = []
    for fix in batch:
        code, old = fix.finding.code, fix.territory()
        new = [moves.lines(lines) for lines in old]
        remaining = _among(later, code, new)
        if fix.finding.blames_error and _is_caused_in(fix.finding, old):
            # With the worst error mended, the rule may cite one elsewhere. That is a finding of its own.
            remaining = [finding for finding in remaining if _is_caused_in(finding, new)]
        counts.append(len(_among(earlier, code, old)) - len(remaining))
    return counts


def _place(finding: Finding) -> tuple[str, int]:
    return finding.code, finding.span.line - 1


def _among(findings: list[Finding], code: str, territory: Sequence[range]) -> list[Finding]:
    def index(line: int) -> int:
        return bisect_left(findings, (code, line), key=_place)

    return [finding for lines in territory for finding in findings[index(lines.start) : index(lines.stop)]]


def _is_caused_in(finding: Finding, territory: Sequence[range]) -> bool:
    """A rule that blames an error names its place first."""
    cause = finding.related[0].span if finding.related else finding.span
    return cause.path == finding.span.path and any(cause.line - 1 in lines for lines in territory)
