"""Reads the types that an annotation allows, whether or not it is written as a string."""

from __future__ import annotations

import re

from qlint.syntax.nodes import Types

_UNION = re.compile(r"(?:\w+\.)?(?:Optional|Union)\[(.*)\]")
_ARGUMENTS = re.compile(r"\[[^\[\]]*\]")
_DOTTED = re.compile(r"[^\W\d][\w.]*")


def types_in(annotation: str) -> Types:
    """Without their arguments: `Optional["queue.Queue[int]"]` allows `queue.Queue`."""
    text = re.sub(r"#[^\n]*|[\s\"'()]", "", annotation)
    text = union[1] if (union := _UNION.fullmatch(text)) else text
    while (bare := _ARGUMENTS.sub("", text)) != text:
        text = bare
    return tuple(tuple(dotted.split(".")) for dotted in _DOTTED.findall(text) if dotted != "None")
