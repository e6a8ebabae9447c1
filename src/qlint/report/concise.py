"""One line for each finding."""

from __future__ import annotations

from qlint.report import Report
from qlint.report.text import headline, paint, pointer


def render(report: Report) -> str:
    return "".join(
        f"{headline(finding, report.colour)} {paint(pointer(finding), 'dim', report.colour)}\n"
        for finding in report.findings
    )
