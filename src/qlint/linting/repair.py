"""Fixes one file in memory. Each fix is planned on the result of the last, so no two can clash."""

from __future__ import annotations

from typing import NamedTuple

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.findings import Finding
from qlint.fixes.applying import DamageError, apply_edits
from qlint.linting.lint import Outcome, lint

# A fix can bring another finding to light, but seldom more than one.
_ROUNDS_PER_FINDING = 4


class Repaired(NamedTuple):
    content: bytes
    fixed: int  # findings
    refusals: list[tuple[Finding, str]]  # fixes that were on offer, and why they were not kept


def is_wanted(finding: Finding, allows_unsafe: bool) -> bool:
    return finding.fix == "safe" or (finding.fix == "unsafe" and allows_unsafe)


def repair(session: Session, path: str, content: bytes, settings: Settings, allows_unsafe: bool) -> Repaired:
    outcome = lint(session, path, settings, content)
    count = 0
    refusals: list[tuple[Finding, str]] = []
    for _ in range(_ROUNDS_PER_FINDING * len(outcome.findings)):
        refusals = []
        for finding in outcome.findings:
            if not (finding.repair and is_wanted(finding, allows_unsafe)):
                continue
            try:
                fixed = apply_edits(content, finding.repair.edits)
                after = lint(session, path, settings, fixed)
                count += _cured(finding.code, outcome, after)
            except DamageError as error:
                refusals.append((finding, str(error)))
            else:
                content, outcome = fixed, after
                break
        else:
            break
    session.forget(path)
    return Repaired(content, count, refusals)


def _cured(code: str, before: Outcome, after: Outcome) -> int:
    if after.failure:
        raise DamageError(f"the result could not be analysed: {after.failure.message}")
    earlier, later = (sum(f.code == code for f in outcome.findings) for outcome in (before, after))
    if later >= earlier:
        raise DamageError("the finding would remain")
    return earlier - later
