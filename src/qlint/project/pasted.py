"""Code as it gets pasted: indented as a whole, or behind an interpreter's prompts."""

from __future__ import annotations

import ast
import re
import warnings
from typing import NamedTuple

from qlint.findings import Span
from qlint.project.tokens import logical_line_end

_FIRST_INDENT = re.compile(r"^[ \t]*+(?=[^\s#])", re.MULTILINE)
_FIRST_PROMPT = re.compile(r">>>|In \[\d*\]:")
_PROMPT = re.compile(r"(?:>>>|In \[\d*\]:|[ \t]*\.{3,}:|\.\.\.)(?: |$)")


class Unwrapped(NamedTuple):
    """Plain Python, with every line where it was."""

    text: str
    margins: dict[int, str]  # by line from 1, what was taken from its start

    def aligned(self) -> str:
        """The text with every column where it was, too."""
        lines = enumerate(self.text.split("\n"), 1)
        return "\n".join(re.sub(r"\S", " ", self.margins.get(number, "")) + line for number, line in lines)

    def as_written(self, span: Span) -> Span:
        return self._moved(span, 1)

    def as_analysed(self, span: Span) -> Span:
        return self._moved(span, -1)

    def _moved(self, span: Span, sign: int) -> Span:
        first, last = (sign * len(self.margins.get(line, "")) for line in span.lines_in_text)
        return span._replace(column=span.column + first, end_column=span.end_column + last)


def unwrap(text: str) -> Unwrapped:
    """As in IPython, the first line of code says what the indentation is, and whether there are prompts."""
    first = _FIRST_INDENT.search(text)
    has_prompts = bool(first and _FIRST_PROMPT.match(text, first.end()))
    if not first or not (first[0] or has_prompts):
        return Unwrapped(text, {})
    lines, typed, margins = [], [], {}
    for number, line in enumerate(text.split("\n"), 1):
        start = len(first[0]) if line.startswith(first[0]) else 0
        prompt = _PROMPT.match(line, start) if has_prompts else None
        start = prompt.end() if prompt else start
        margins[number] = line[:start]
        lines.append(line[start:])
        typed.append(line[start:] if prompt else "")
    # Lines with no prompt are more code, or else what the interpreter printed.
    is_session = has_prompts and not is_python("\n".join(lines))
    return Unwrapped("\n".join(typed if is_session else lines), margins)


def read_snippet(text: str) -> Unwrapped | None:
    """None for an ordinary module, and for one with a stray indent on its first line."""
    first = _FIRST_INDENT.search(text)
    if first and _FIRST_PROMPT.match(text, first.end()):
        return unwrap(text)
    if not first or not first[0]:
        return None
    start = first.start()
    while line := _FIRST_INDENT.search(text, start):
        if not line[0].startswith(first[0]):
            return None
        start = logical_line_end(text, line.start())
    return unwrap(text)


def is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
