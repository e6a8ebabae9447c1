"""One JSON array, for other programs to read."""

from __future__ import annotations

import json
import re

from qlint.findings import Finding, Span
from qlint.report import Report
from qlint.report.text import LOG_COMMAND, display_path


def render(report: Report) -> str:
    return dump([entry(finding) for finding in report.findings])


def dump(document: object) -> str:
    # The default ASCII output escapes every control character.
    return re.sub(LOG_COMMAND, r"\\u0023", json.dumps(document, indent=2)) + "\n"


def entry(finding: Finding) -> dict[str, object]:
    return {
        "code": finding.code,
        "rule": finding.rule,
        "level": finding.level,
        **_start(finding.span),
        "end_line": finding.span.end_line,
        "end_column": finding.span.end_column,
        "message": finding.message,
        "help": finding.help,
        "explain": finding.explain,
        "fix": finding.fix,
        "related": [{**_start(related.span), "message": related.message} for related in finding.related],
        "trace": [{**_start(step.span), "message": step.message} for step in finding.trace],
    }


def _start(span: Span) -> dict[str, object]:
    cell = {"cell": span.cell.number} if span.cell else {}
    return {"path": display_path(span.path), **cell, "line": span.line, "column": span.column}
