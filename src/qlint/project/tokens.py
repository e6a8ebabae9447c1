"""Splits source into rough tokens.

Unlike `tokenize`, it accepts any text and gives the same answer on every version of Python.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"#[^\n]*+|\w++|[ \t\f]++|\\\n"
    r'|"""(?:[^"\\]++|\\.|"(?!""))*+"""'
    r"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"
    r'|"(?:[^"\\\n]++|\\.)*+"'
    r"|'(?:[^'\\\n]++|\\.)*+'"
    r"|:=|.",
    re.DOTALL,
)
_NESTING = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}


def logical_line(text: str, start: int) -> Iterator[tuple[re.Match[str], int]]:
    """Each token from `start` to the end of that logical line, with the number of brackets open after it."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth = max(0, depth + _NESTING.get(token[0], 0))
        yield token, depth
        if token[0] == "\n" and not depth:
            return


def logical_line_end(text: str, start: int) -> int:
    return max((token.end() for token, _ in logical_line(text, start)), default=start)
