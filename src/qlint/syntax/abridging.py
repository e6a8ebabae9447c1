"""Rewrites an excerpt, at the same length, so that libcst makes fewer nodes of it. Its time goes by the node.

Each dotted name becomes one word, which lowering takes apart again: `self.jobs.put` is eleven nodes, and
`self_jobs_put` is one. Lines with no code become spaces at the end of the line before.
"""

from __future__ import annotations

import re
from keyword import kwlist

GAP = re.compile(r"#[# ]*\.\.\.")  # a comment that stands for real work

# After a digit it may be a decimal point, and next to a keyword it is an error or a relative import.
_INNER_DOT = re.compile(rf"\.(?<=[A-Za-z_]\.)(?=[A-Za-z_])(?<!\bfrom\.)(?!(?:{'|'.join(kwlist)})\b)")
_EMPTY_LINE = re.compile(r"\n(?<!\\\n)[ \t]*+(?=\n)")


class MisplacedDotError(Exception):
    """A dotted name stands where only a plain one can."""


def abridged(text: str, code: str, start: int, end: int) -> str:
    """`code` is the text with its strings and comments masked."""
    changes = [(dot.start(), "_") for dot in _INNER_DOT.finditer(code, start, end)]
    for line in _EMPTY_LINE.finditer(code, start, end):
        if not GAP.search(text, *line.span()):
            changes.append((line.start(), " " * len(line[0])))
    pieces: list[str] = []
    for offset, replacement in sorted(changes):
        pieces += (text[start:offset], replacement)
        start = offset + len(replacement)
    return "".join(pieces) + text[start:end]
