"""Each finding with its source line, the other parties and the cure."""

from __future__ import annotations

from qlint.findings import Finding
from qlint.report import Report
from qlint.report.text import details, headline, paint, printable

_LONGEST_PART = 120  # characters of a line shown before, within and after the span


def render(report: Report) -> str:
    # Not splitlines(): Python does not end a line at a form feed.
    lines = {path: text.split("\n") for path, text in report.sources.items()}
    return "\n".join(
        _block(finding, lines[finding.span.path][finding.span.lines_in_text[0] - 1], report.colour)
        for finding in report.findings
    )


def _block(finding: Finding, source_line: str, colour: bool) -> str:
    rows = [headline(finding, colour), *_excerpt(finding, source_line, colour)]
    rows += [f"  {row}" for row in details(finding, colour)]
    return "\n".join(rows) + "\n"


def _excerpt(finding: Finding, line: str, colour: bool) -> tuple[str, str]:
    from rich.cells import cell_len

    span = finding.span
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(line.rstrip())
    before, marked, after = (
        _shortened(printable(part.replace("\t", "    ")))
        for part in (line[:start], line[start:end], line[end:])
    )
    number = f"{span.line:>5}"
    carets = paint("^" * max(cell_len(marked), 1), finding.level, colour)
    return (
        f"{paint(number + ' |', 'dim', colour)} {before}{marked}{after}".rstrip(),
        f"{paint(' ' * len(number) + ' |', 'dim', colour)} {' ' * cell_len(before)}{carets}",
    )


def _shortened(part: str) -> str:
    half = _LONGEST_PART // 2
    return part if len(part) <= _LONGEST_PART else f"{part[:half]}...{part[-half:]}"
