"""One cause gives one finding."""

from __future__ import annotations

import math

from qlint.findings import LEVELS, Finding, Related

_OUTRANKED_BY = {
    "QL103": ("QL101", "QL102"),
    "QL104": ("QL101", "QL102"),
    "QL202": ("QL201",),
    "QL204": ("QL201",),
    "QL303": ("QL301", "QL304", "QL308", "QL804", "QL903"),
    "QL304": ("QL204", "QL308"),
    "QL307": ("QL303",),
    "QL402": ("QL201", "QL204", "QL306", "QL903"),
    "QL501": ("QL502",),
    "QL706": ("QL701",),
    "QL705": ("QL304", "QL701"),
}


def apply_precedence(findings: list[Finding]) -> list[Finding]:
    findings = _one_for_each_bug(findings)
    # What fails a run must not give way to something that would let it pass.
    by_gravity = sorted((f for f in findings if f.level != LEVELS[0]), key=lambda finding: finding.gravity)
    claimed = {(f.code, cause): f.gravity for f in by_gravity for cause in f.causes}
    return [
        finding
        for finding in findings
        if not any(
            claimed.get((code, cause), -math.inf) >= finding.gravity
            for code in _OUTRANKED_BY.get(finding.code, ())
            for cause in finding.causes
        )
    ]


def _one_for_each_bug(findings: list[Finding]) -> list[Finding]:
    """The gravest, and of those the first in the file. It points to the others that are as grave."""
    bugs: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: (-finding.gravity, finding.span)):
        bugs.setdefault((finding.code, finding.bug), []).append(finding)
    return [
        _with_other_places(*bugs[finding.code, finding.bug]) if finding.bug else finding
        for finding in findings
        if not finding.bug or bugs[finding.code, finding.bug][0] is finding
    ]


def _with_other_places(first: Finding, *others: Finding) -> Finding:
    places = (
        Related(other.span, "the same bug shows here") for other in others if other.gravity == first.gravity
    )
    return first._replace(related=(*first.related, *places))
