"""Workflow commands that GitHub Actions shows as annotations."""

from __future__ import annotations

from qlint.findings import Finding
from qlint.report import Report
from qlint.report.text import details, display_path, in_file, location, printable

_COMMANDS = {"note": "notice", "warning": "warning", "error": "error"}
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ":": "%3A", ",": "%2C"}


def render(report: Report) -> str:
    return "".join(
        f"::{_COMMANDS[finding.level]} {_properties(finding)}::{_message(finding)}\n"
        for finding in report.findings
    )


def _properties(finding: Finding) -> str:
    span = in_file(finding.span)
    properties = {
        "title": f"{finding.code} {finding.rule}",
        "file": display_path(span.path),
        "line": span.line,
        "endLine": span.end_line,
    }
    if span.line == span.end_line:  # GitHub refuses columns on a span of several lines
        properties |= {"col": span.column, "endColumn": span.end_column}
    return ",".join(f"{name}={_escaped(str(value), _IN_PROPERTY)}" for name, value in properties.items())


def _message(finding: Finding) -> str:
    # The log shows the message without its properties, so the message names the place too.
    rows = [f"{location(finding.span)}: {finding.code} {printable(finding.message)}"]
    rows += details(finding, colour=False)
    return _escaped("\n".join(rows), _IN_MESSAGE)


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))
