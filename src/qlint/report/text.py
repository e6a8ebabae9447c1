"""Paths, colour and safe text, shared by the formats."""

from __future__ import annotations

import os
import re
from typing import TextIO

from qlint.findings import Cell, Finding, Span

# Control characters, line separators, marks that reorder text, and bytes of a name that did not decode.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# The runners of GitHub and Azure obey `##[command]` and `##vso[command]` anywhere in a line of the log.
LOG_COMMAND = r"#(?=#(?:vso)?\[)"
_STYLES = {"error": "1;31", "warning": "1;33", "note": "1;36", "bold": "1", "dim": "2"}


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal or a CI runner would obey written as an escape."""
    if "##" in text:
        text = re.sub(LOG_COMMAND, r"\\x23", text)
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def display_path(path: str) -> str:
    """The path from the working directory, with forward slashes."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another Windows drive
        return path.replace(os.sep, "/")


def place(path: str, cell: Cell | None = None, line: int | None = None) -> str:
    name = printable(display_path(path))
    if name.lstrip().startswith(":"):  # GitHub obeys a line that starts with `::command`
        name = name.replace(":", r"\x3a", 1)
    return name + (f":cell {cell.number}" if cell else "") + (f":{line}" if line else "")


def location(span: Span) -> str:
    return f"{place(span.path, span.cell, span.line)}:{span.column}"


def in_file(span: Span) -> Span:
    """Where a service that shows files as plain text can put a mark: for a notebook, at its start."""
    return Span(span.path, 1, 1, 1, 2) if span.cell else span


def message_with_cell(span: Span, message: str) -> str:
    """Makes up for what `in_file` leaves out."""
    return printable(f"cell {span.cell.number}, line {span.line}: {message}" if span.cell else message)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def headline(finding: Finding, colour: bool) -> str:
    where = paint(f"{location(finding.span)}:", "bold", colour)
    label = paint(f"{finding.code} {finding.level}:", finding.level, colour)
    return f"{where} {label} {printable(finding.message)}"


def pointer(finding: Finding) -> str:
    """Whether there is a fix, and the way to the explanation, for formats that give a finding one line."""
    return (f"(fix: {finding.fix}) " if finding.fix else "") + f"(why: {finding.explain})"


def fix_advice(finding: Finding) -> str:
    return "safe, with --fix" if finding.fix == "safe" else "unsafe, with --fix --unsafe-fixes"


def details(finding: Finding, colour: bool) -> list[str]:
    """The lines below a message: the trace, the other parties, the cure, the fix and the explanation."""
    rows = [f"{location(related.span)}: {printable(related.message)}" for related in finding.parties]
    if finding.help:
        rows.append(f"{paint('help:', 'bold', colour)} {printable(finding.help)}")
    if finding.fix:
        rows.append(f"{paint('fix:', 'bold', colour)} {fix_advice(finding)}")
    rows.append(f"{paint('why:', 'bold', colour)} {finding.explain}")
    return rows


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
