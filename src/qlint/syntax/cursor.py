"""Finds the offsets of libcst's nodes, which carry none, by reading along in the text."""

from __future__ import annotations

from typing import TypeVar

from qlint.syntax.nodes import Node

N = TypeVar("N", bound=Node)


class Cursor:
    """Every name, literal, keyword and closing bracket must be taken, in source order.

    Only comments and punctuation can then lie before the next token. This costs a fraction
    of libcst's PositionProvider, which is slower than parsing.
    """

    def __init__(self, text: str, source: str, offset: int) -> None:
        """`source` is what libcst parsed, and stands for the part of `text` that begins at `offset`."""
        self.text, self._source, self._offset = text, source, offset
        self.position = offset

    def take(self, token: str) -> int:
        """Move past the next `token`, and return where it starts."""
        source, position = self._source, self.position - self._offset
        found = source.find(token, position)
        while found > position and (comment := source.find("#", position, found)) >= 0:
            position = source.find("\n", comment)
            found = source.find(token, position)
        if found < 0:
            return self.position
        found += self._offset
        self.position = found + len(token)
        return found

    def finish(self, node: N, start: int) -> N:
        """Give `node` the stretch from `start` to here."""
        node.start = start
        node.end = self.position
        return node
