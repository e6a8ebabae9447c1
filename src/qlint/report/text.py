"""Paths, colour and safe text, shared by the formats."""

from __future__ import annotations

import os
import re
from typing import TextIO

from qlint.findings import Finding, Span

# Control characters, line separators, marks that reorder text, and bytes of a name that did not decode.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_STYLES = {"error": "1;31", "warning": "1;33", "note": "1;36", "bold": "1", "dim": "2"}


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal would obey written as an escape."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def display_path(path: str) -> str:
    """The path from the working directory, with forward slashes."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another Windows drive
        return path.replace(os.sep, "/")


def location(span: Span) -> str:
    return f"{printable(display_path(span.path))}:{span.line}:{span.column}"


def headline(finding: Finding, colour: bool) -> str:
    place = paint(f"{location(finding.span)}:", "bold", colour)
    label = paint(f"{finding.code} {finding.level}:", finding.level, colour)
    return f"{place} {label} {printable(finding.message)}"


def pointer(finding: Finding) -> str:
    """The way to the explanation, for formats that give a finding one line."""
    return f"(why: {finding.explain})"


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
