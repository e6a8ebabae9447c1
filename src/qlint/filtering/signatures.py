"""Names findings in a way that outlasts moved lines and reformatting.

Baselines store these signatures, so a change here must still match those that earlier releases wrote.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from qlint.findings import Finding, Signature
from qlint.project.tokens import logical_line

_HEADER = re.compile(r"(?:async|case|class|def|elif|else|except|finally|for|if|match|try|while|with)\b")
_DEFINITION = re.compile(r"(?:class|(?:async\s+)?def)\s+(\w+)")
_KEPT_CHARACTERS = 100  # an edit far up a long statement does not make its findings new


class _Statement(NamedTuple):
    start: int
    scope: str


def signatures(findings: Sequence[Finding], text: str) -> list[Signature]:
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    statements = [_Statement(0, ""), *_statements(text)]
    result = []
    for finding in findings:
        first, last = finding.span.lines_in_text
        start = line_starts[first - 1] + finding.span.column - 1
        end = line_starts[last - 1] + finding.span.end_column - 1
        statement = statements[bisect_right(statements, start, key=lambda found: found.start) - 1]
        is_comment = text.startswith("#", start)
        quoted = text[start:end] if is_comment else _on_one_line(text[statement.start : end])
        result.append(Signature(finding.code, statement.scope, _tail(quoted)))
    return result


def essence(statement: str) -> str:
    """What no formatter changes: the letters and digits, in one case, without a string's `u` prefix."""
    return re.sub(r"\bu['\"]|\W", "", statement.lower())


def _statements(text: str) -> Iterator[_Statement]:
    enclosing: list[tuple[int, str]] = []  # the indent and name of each open definition
    position = 0
    while position < len(text):
        line_start, start = position, None
        for token, depth in logical_line(text, line_start):
            position = token.end()
            if start is None and not token[0].isspace() and token[0][0] not in "#\\":
                start = token.start()
                indent = len(text[line_start:start].rpartition("\f")[2].expandtabs())
                enclosing = [definition for definition in enclosing if definition[0] < indent]
                yield _Statement(start, ".".join(name for _, name in enclosing))
                if definition := _DEFINITION.match(text, start):
                    enclosing.append((indent, definition[1]))
            elif start is not None and not depth:
                ends_header = token[0] == ":" and _HEADER.match(text, start)
                if ends_header or token[0] == ";":
                    start = None


def _on_one_line(statement: str) -> str:
    tokens = (token[0] for token, _ in logical_line(statement, 0))
    return " ".join("".join(" " if token[0] in "#\\" else token for token in tokens).split())


def _tail(statement: str) -> str:
    characters = [match.start() for match in re.finditer(r"\w", statement)]
    return statement[characters[-_KEPT_CHARACTERS] :] if len(characters) > _KEPT_CHARACTERS else statement
