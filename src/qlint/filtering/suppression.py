"""Comments that hide findings: qlint's own two forms, and flake8's."""

from __future__ import annotations

import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from qlint.catalogue import UnknownRule, resolve
from qlint.findings import Finding

_IGNORE = re.compile(r"#\s*qlint:\s*ignore(?P<file>-file)?\b(?:\s*\[(?P<rules>[^\]]*)\])?")
# As strict about spaces as flake8 is, so that a comment means the same to both.
_CODES = r"(?::\s?(?P<codes>[a-z]+\d+(?:[,\s]*[a-z]+\d+)*))?"
_NOQA = re.compile(r"# noqa" + _CODES, re.IGNORECASE)
# flake8 skips the file whatever codes follow. Whoever lists `E501` does not mean to hide a hang.
_NOQA_FILE = re.compile(r"# flake8[:=]\s*noqa" + _CODES, re.IGNORECASE)

Scope = Literal["file", "statement", "line"]  # only noqa has the last


class Comment(NamedTuple):
    text: str
    line: int
    column: int
    stands_alone: bool
    # The lines that a backslash or a long string ties to this one, since they cannot hold a comment.
    tied_lines: range


class Suppression(NamedTuple):
    comment: Comment
    scope: Scope
    prefixes: tuple[str, ...]  # of the codes that it hides
    selectors: tuple[str, ...] = ()  # as written, in qlint's own forms
    extent: tuple[int, int] = (0, 0)  # within the comment
    is_noqa: bool = False

    def hides(self, finding: Finding) -> bool:
        if not finding.code.startswith(self.prefixes):
            return False
        if self.scope == "file":
            return True
        if self.scope == "line":
            return finding.span.line in self.comment.tied_lines
        first, last = (
            finding.statement if any(finding.statement) else (finding.span.line, finding.span.end_line)
        )
        is_above = self.comment.stands_alone and self.comment.line == first - 1
        return is_above or first <= self.comment.line <= last


def find_suppressions(text: str, *, has_findings: bool = True) -> list[Suppression]:
    """The suppressions in a file whose line ends are all LF. Only qlint's own can be reported as unused."""
    if not (_IGNORE.search(text) or (has_findings and (_NOQA.search(text) or _NOQA_FILE.search(text)))):
        return []
    found = []
    for comment in _comments(text):
        for ignore in _IGNORE.finditer(comment.text):
            selectors = tuple(_words(ignore["rules"] or ""))
            scope: Scope = "file" if ignore["file"] else "statement"
            found.append(Suppression(comment, scope, _known_codes(selectors), selectors, ignore.span()))
        whole = _NOQA_FILE.match(comment.text) if comment.stands_alone else None
        if noqa := whole or _NOQA.search(comment.text):
            prefixes = tuple(_words(noqa["codes"])) if noqa["codes"] else ("QL",)
            found.append(Suppression(comment, "file" if whole else "line", prefixes, is_noqa=True))
    return found


def _comments(text: str) -> Iterator[Comment]:
    first_tied_line = 1
    # The tokenizer may give up on syntax newer than the running Python; findings after that stay shown.
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            line, column = token.start
            if token.type == tokenize.COMMENT:
                stands_alone = not token.line[:column].strip()
                yield Comment(token.string, line, column + 1, stands_alone, range(first_tied_line, line + 1))
            elif token.type in (tokenize.NL, tokenize.NEWLINE):
                first_tied_line = line + 1


def _known_codes(selectors: tuple[str, ...]) -> tuple[str, ...]:
    codes: set[str] = set()
    for selector in selectors:
        with suppress(UnknownRule):  # QL001 reports it
            codes |= resolve(selector)
    return tuple(sorted(codes))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()
