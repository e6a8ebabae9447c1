"""Blanks out strings and comments, so that code can be searched as plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator

_LITERAL = re.compile(
    r"#[^\n]*+"
    r'|"""[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*+"""'
    r"|'''[^'\\]*+(?:(?:\\.|'(?!''))[^'\\]*+)*+'''"
    r'|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
    r"|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'",
    re.DOTALL,
)
_INTERPOLATION = re.compile(r"\{([^{}]*+)")
_NOT_PLAIN = re.compile(r"(\([\w .,=]*+\))|[^\w .,=]")
STRING = "$"  # Stands for each character of a string. Code cannot contain it.


def mask(text: str) -> str:
    """Return `text` at the same length, with only its code left, and the calls inside f-strings."""

    def blank(match: re.Match[str]) -> str:
        literal = match[0]
        if literal[0] == "#":
            return " " * len(literal)
        if "{" in literal and "f" in _prefix(match):
            pieces = _INTERPOLATION.split(literal)
            return "".join(_kept(p) if index % 2 else STRING * len(p) for index, p in enumerate(pieces))
        return STRING * len(literal)

    return _LITERAL.sub(blank, text)


def _kept(interpolation: str) -> str:
    """Its names and plain calls. Other brackets and quotes would confuse the outline."""
    return STRING + _NOT_PLAIN.sub(lambda match: match[1] or STRING, interpolation)


def interpolations(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """The code inside a stretch's f-strings, which the mask hides and the parser still parses."""
    for match in _LITERAL.finditer(text, start, end):
        if match[0][0] == "#" or not set("ft").intersection(_prefix(match)):
            continue
        depth = opened = 0
        literal = match[0]
        for brace in re.finditer(r"\{+|\}", literal):
            if brace[0] == "}":
                if depth == 1:
                    yield match.start(), literal[opened : brace.start()]
                depth = max(0, depth - 1)
            elif depth:
                depth += len(brace[0])
            elif len(brace[0]) % 2:  # doubled braces are text
                depth, opened = 1, brace.end()
        if depth:
            yield match.start(), literal[opened:]


def _prefix(literal: re.Match[str]) -> str:
    """The two characters before the quote, where a string's prefix stands."""
    return literal.string[max(0, literal.start() - 2) : literal.start()].lower()
