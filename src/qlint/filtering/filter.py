"""Decides which of a file's findings are reported: by rule, precedence, comment, baseline, then level."""

from __future__ import annotations

from typing import NamedTuple

from qlint.filtering.precedence import apply_precedence
from qlint.filtering.settings import Settings
from qlint.filtering.suppression import find_suppressions
from qlint.filtering.unused import unused_suppressions
from qlint.findings import Finding, Signature


class Filtered(NamedTuple):
    shown: tuple[Finding, ...]
    accepted: int
    stale: tuple[Signature, ...]
    hidden_notes: tuple[Finding, ...]
    banned: int  # how many more `--strict` would show


def filter_findings(path: str, text: str, findings: list[Finding], settings: Settings) -> Filtered:
    enabled = [finding for finding in findings if settings.enables(finding.code)]
    findings = apply_precedence(enabled)
    if settings.strict:
        findings = [_as_banned(finding) for finding in findings]
    suppressions = find_suppressions(text, has_findings=bool(findings))
    findings += list(unused_suppressions(path, suppressions, enabled, settings))

    uncommented, left_to_host = [], []
    for finding in findings:
        hiding = [suppression for suppression in suppressions if suppression.hides(finding)]
        if not hiding:
            uncommented.append(finding)
        elif not settings.honour_noqa and all(suppression.is_noqa for suppression in hiding):
            left_to_host.append(finding)

    new, unmatched = uncommented, list[Signature]()
    if settings.baseline:
        from qlint.filtering.accepted import match_baseline

        new, unmatched = match_baseline(uncommented, text, settings.baseline)

    shown = (f for f in (*new, *left_to_host) if settings.shows(f.level) and not f.is_safe)
    notes = (f for f in new if f.level == "note" and not f.is_safe and not settings.shows(f.level))
    return Filtered(
        shown=tuple(sorted(shown, key=lambda finding: (finding.span, finding.code, finding.message))),
        accepted=len(uncommented) - len(new),
        stale=tuple(entry for entry in unmatched if settings.enables(entry.code)),
        hidden_notes=tuple(sorted(notes, key=lambda finding: (finding.span, finding.code))),
        banned=sum(bool(finding.why_harmless) for finding in new),
    )


def _as_banned(finding: Finding) -> Finding:
    if not finding.why_harmless:
        return finding
    message = f"{finding.message} ({finding.why_harmless})"
    return finding._replace(level="warning", message=message, why_harmless="", is_safe=False)
