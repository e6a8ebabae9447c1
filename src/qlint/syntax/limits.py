"""Refuses code that would overflow the stack of libcst's parser, which takes the process with it."""

from __future__ import annotations

import re

from qlint.findings import AnalysisError

MAX_BRACKETS = 100
MAX_CHAIN = 2500
MAX_INDENTS = 100  # CPython's own limit

_NOT_BRACKET = re.compile(r"[^()\[\]{}]+")
_AS_ROUND = str.maketrans("[]{}", "()()")
_LINK = re.compile(
    r"[(\[{,)\]}]|\\\n|\n[ \t]*+(?:elif\b|(?=\S))|\*\*|//|<<|>>|[-+*/%@&|^~.]|\$++"
    r"|\b(?:and|or|not|if|lambda|await)\b"
)


def check_nesting(code: str, first_line: int) -> None:
    """Raise if the masked `code` is nested past a limit."""
    if len(code) >= MAX_BRACKETS and (_may_be_deep(code) or _may_be_long(code)):
        _measure(code, first_line)


def _may_be_deep(code: str) -> bool:
    if sum(map(code.count, "([{")) < MAX_BRACKETS:
        return False
    brackets = _NOT_BRACKET.sub("", code).translate(_AS_ROUND)
    for _ in range(MAX_BRACKETS):
        brackets = brackets.replace("()", "")
    return "()" in brackets or brackets.count("(") >= MAX_BRACKETS


def _may_be_long(code: str) -> bool:
    return len(code) - code.count(" ") > MAX_CHAIN and len(_LINK.findall(code)) > MAX_CHAIN


def _measure(code: str, first_line: int) -> None:
    links = [0]  # operators, calls and attributes in the expression at each open bracket
    blocks = [(0, 0)]  # the indent of each open block, and the `elif`s so far in it
    depth = 0
    for match in _LINK.finditer(code):
        token, problem = match[0], None
        if token[0] == "\n":
            if len(links) > 1:
                continue
            indent = len(token.removesuffix("elif"))
            while blocks[-1][0] > indent:
                blocks.pop()
            elifs = blocks.pop()[1] if blocks[-1][0] == indent else 0
            blocks.append((indent, elifs + 1 if token.endswith("elif") else 0))
            links, depth = [0], sum(count for _, count in blocks)
            if len(blocks) > MAX_INDENTS + 2:
                problem = f"blocks are nested more than {MAX_INDENTS} deep"
        elif token == ",":
            depth -= links[-1]
            links[-1] = 0
        elif token in ")]}":
            depth -= links.pop() if len(links) > 1 else 0
        elif token[0] != "\\":
            links[-1] += 1
            depth += 1
            if token in "([{":
                links.append(0)
        if len(links) > MAX_BRACKETS + 1:
            problem = f"brackets are nested more than {MAX_BRACKETS} deep"
        elif depth > MAX_CHAIN:
            problem = f"more than {MAX_CHAIN:,} operators, calls or `elif`s are chained"
        if problem:
            raise AnalysisError(f"past a limit: {problem}", first_line + code.count("\n", 0, match.end()))
