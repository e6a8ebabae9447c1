"""GitLab's code quality report."""

from __future__ import annotations

from qlint.findings import Finding
from qlint.report import Report
from qlint.report.fingerprints import fingerprints
from qlint.report.json import dump
from qlint.report.text import display_path, in_file, message_with_cell, pointer

_SEVERITIES = {"note": "info", "warning": "minor", "error": "major"}


def render(report: Report) -> str:
    return dump(list(map(_entry, report.findings, fingerprints(report))))


def _entry(finding: Finding, fingerprint: str) -> dict[str, object]:
    span = in_file(finding.span)
    return {
        "description": f"{message_with_cell(finding.span, finding.message)} {pointer(finding)}",
        "check_name": finding.code,
        "fingerprint": fingerprint,
        "severity": _SEVERITIES[finding.level],
        "location": {"path": display_path(span.path), "lines": {"begin": span.line, "end": span.end_line}},
    }
