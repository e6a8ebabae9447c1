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

    def __init__(self, text: str, position: int) -> None:
        self.text = text
        self.position = position

    def take(self, token: str) -> int:
        """Move past the next `token`, and return where it starts."""
        text, position = self.text, self.position
        found = text.find(token, position)
        while found > position and (comment := text.find("#", position, found)) >= 0:
            position = text.find("\n", comment)
            found = text.find(token, position)
        if found < 0:
            return self.position
        self.position = found + len(token)
        return found

    def finish(self, node: N, start: int) -> N:
        """Give `node` the stretch from `start` to here."""
        node.start = start
        node.end = self.position
        return node
