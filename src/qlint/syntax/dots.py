"""Hands libcst each dotted name as one word, which lowering takes apart again.

Parsing costs by the node, and `self.jobs.put` is eleven of them where `self_jobs_put` is one.
"""

from __future__ import annotations

import keyword
import re

# After a digit it may be a decimal point, and next to a keyword it is an error or a relative import.
_INNER_DOT = re.compile(rf"\.(?<=[A-Za-z_]\.)(?=[A-Za-z_])(?<!\bfrom\.)(?!(?:{'|'.join(keyword.kwlist)})\b)")


class MisplacedDotError(Exception):
    """A dotted name stands where only a plain one can."""


def joined(text: str, code: str, start: int, end: int) -> str:
    """That stretch of `text`, at the same length. `code` is the text with its strings and comments masked."""
    pieces = []
    for dot in _INNER_DOT.finditer(code, start, end):
        pieces.append(text[start : dot.start()])
        start = dot.end()
    return "_".join((*pieces, text[start:end]))
