"""Lints a fixture: a broken one is flagged where it says, and a fixed one has no warning or error."""

from __future__ import annotations

from qlint.analysis.session import Session
from qlint.filtering.precedence import apply_precedence
from qlint.findings import AnalysisError, Finding
from qlint.runtime.fixture import Fixture
from qlint.runtime.verdict import Verdict


def check_lint(fixture: Fixture) -> Verdict:
    try:
        findings = list(apply_precedence(Session().analyse(str(fixture.path)) or []))
    except AnalysisError as error:
        return Verdict("failed", (f"cannot be analysed: {error}",))
    if not fixture.is_broken:
        alarms = tuple(_describe(finding) for finding in findings if finding.level != "note")
        return (
            Verdict("failed", (*alarms, "expected no finding"))
            if alarms
            else Verdict("confirmed", ("lints clean",))
        )

    found = {(finding.code, finding.span.line): finding for finding in findings}
    missing = [f"expected {code} at line {line}" for code, line in fixture.flags if (code, line) not in found]
    if missing or not fixture.flags:
        return Verdict("failed", (*map(_describe, findings), *(missing or ["no line is marked as flagged"])))
    return Verdict("confirmed", tuple(_describe(found[flag]) for flag in fixture.flags))


def _describe(finding: Finding) -> str:
    return f"flagged at line {finding.span.line}: {finding.code} {finding.level}: {finding.message}"
