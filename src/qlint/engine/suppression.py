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

_IGNORE = re.compile(r"#\s*qlint:\s*ignore(?P<file>-file)?\s*\[(?P<rules>[^\]]*)\]")
# As strict about spaces as flake8 is, so that a comment means the same to both.
_NOQA = re.compile(r"# noqa(?::\s?(?P<codes>[a-z]+\d+(?:[,\s]*[a-z]+\d+)*))?", re.IGNORECASE)


class Comment(NamedTuple):
    text: str
    line: int
    stands_alone: bool
    # The lines that a backslash or a long string ties to this one, since they cannot hold a comment.
    tied_lines: range


class Suppression(NamedTuple):
    comment: Comment
    scope: Literal["file", "statement", "line"]
    prefixes: tuple[str, ...]  # of the codes that it hides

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


def find_suppressions(text: str, *, honour_noqa: bool) -> list[Suppression]:
    """The suppressions in a file whose line ends are all LF."""
    if not (_IGNORE.search(text) or (honour_noqa and _NOQA.search(text))):
        return []
    found = []
    for comment in _comments(text):
        for ignore in _IGNORE.finditer(comment.text):
            codes = _known_codes(ignore["rules"])
            found.append(Suppression(comment, "file" if ignore["file"] else "statement", codes))
        if honour_noqa and (noqa := _NOQA.search(comment.text)):
            prefixes = tuple(_words(noqa["codes"])) if noqa["codes"] else ("QL",)
            found.append(Suppression(comment, "line", prefixes))
    return found


def _comments(text: str) -> Iterator[Comment]:
    first_tied_line = 1
    # The tokenizer may give up on syntax newer than the running Python; findings after that stay shown.
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            line, column = token.start
            if token.type == tokenize.COMMENT:
                stands_alone = not token.line[:column].strip()
                yield Comment(token.string, line, stands_alone, range(first_tied_line, line + 1))
            elif token.type in (tokenize.NL, tokenize.NEWLINE):
                first_tied_line = line + 1


def _known_codes(selectors: str) -> tuple[str, ...]:
    codes: set[str] = set()
    for selector in _words(selectors):
        with suppress(UnknownRule):  # it may come from a later version of qlint
            codes |= resolve(selector)
    return tuple(sorted(codes))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()
