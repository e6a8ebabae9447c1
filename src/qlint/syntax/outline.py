"""Splits masked code into its statements and definitions without parsing it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from qlint.syntax.nodes import Chunk, ClassDef, Code, FunctionDef, Item

_DEFINITION = re.compile(r"(async[ \t]+)?(def|class)[ \t]+(\w+)")
_DECORATOR = re.compile(r"^[ \t]*@[ \t]*(?:\w+\.)*(\w+)", re.MULTILINE)
_CLAUSE = re.compile(r"(?:else|elif|except|finally)\b")
_AS_ROUND = str.maketrans("[]{}", "()()")  # so that there is one kind of bracket to count
_FIRST_INDENT = re.compile(r"\n([ \t]+)(?=\S)")

# Parses the lines from a start to an end offset, with the given text appended.
Loader = Callable[[int, int, str], Code]


class IrregularError(Exception):
    """The code has to be parsed whole, which usually ends in a syntax error."""


def outline(code: str, load: Loader) -> list[Item]:
    """The items of a module. They start at the start of a line."""
    if '"' in code or "'" in code or re.search(r"\f[^\n]", code) or re.match(r"\s*?^[ \t]+\S", code, re.M):
        raise IrregularError
    return list(_items(code.translate(_AS_ROUND), 0, len(code), "", load))


def _items(code: str, start: int, end: int, indent: str, load: Loader) -> Iterator[Item]:
    starts = list(_line_starts(code, start, end, indent))
    first = None
    for index, line in enumerate(starts):
        first = line if first is None else first
        head = line + len(indent)
        stop = starts[index + 1] if index + 1 < len(starts) else end
        if stop < end and (code[head] == "@" or _CLAUSE.match(code, stop + len(indent))):
            continue
        item: Item
        definition = _DEFINITION.match(code, head)
        if not definition:
            item = Chunk("", partial(load, first, stop, ""))
        elif definition[2] == "def":
            item = FunctionDef(definition[3], partial(load, first, stop, ""))
            item.is_async = bool(definition[1])
            item.decorator_names = _DECORATOR.findall(code, first, line) if first < line else []
        else:
            item = _class(code, definition[3], first, head, stop, load)
        item.start, item.end = first + len(indent), stop
        first = None
        yield item


def _class(code: str, name: str, first: int, head: int, end: int, load: Loader) -> ClassDef:
    for match in _FIRST_INDENT.finditer(code, head, end):
        body = match.start() + 1
        if _opened(code, head, body) == 0 and code[body - 2] != "\\":
            item = ClassDef(name, partial(load, first, body, f"{match[1]}pass\n"))
            item.members = list(_items(code, body, end, match[1], load))
            return item
    item = ClassDef(name, partial(load, first, end, ""))
    item.members = []
    line = code[head:end]
    if "=" in line or "def " in line:
        raise IrregularError
    return item


@cache
def _line_pattern(indent: str) -> re.Pattern[str]:
    return re.compile(rf"\n{indent}(?=\S)")


def _line_starts(code: str, start: int, end: int, indent: str) -> Iterator[int]:
    """Where the logical lines with exactly this indent start."""
    if start == 0 and code[:1].strip():
        yield 0
    depth, counted = 0, start
    for match in _line_pattern(indent).finditer(code, max(0, start - 1), end):
        line = match.start() + 1
        depth += _opened(code, counted, line)
        counted = line
        if depth == 0 and code[line - 2 : line - 1] != "\\":
            yield line
    if depth + _opened(code, counted, end):
        raise IrregularError


def _opened(code: str, start: int, end: int) -> int:
    return code.count("(", start, end) - code.count(")", start, end)
