"""Leaves the wording of log calls and exceptions out of what is parsed."""

from __future__ import annotations

import re

# Arguments with no call among them do nothing to any queue.
_MESSAGE = re.compile(
    r"(?:\.(?:debug|info|warning|warn|error|exception|trace)|Error|Exception)"
    r"\(([^()]{12,}+)\)(?=[ \t]*\n| from )"
)
_HAS_EFFECT = re.compile(r":=|await |yield")


def without_messages(text: str, code: str, start: int, end: int) -> tuple[str, dict[int, int]]:
    """The text from `start` to `end`, and the offset at which each gap in it ends, by where it starts."""
    pieces, gaps = [], {}
    for match in _MESSAGE.finditer(code, start, end):
        head = code[code.rfind("\n", 0, match.start()) + 1 : match.start()].lstrip()
        is_message = (
            head.startswith("raise ")
            if match[0][0] != "."
            else head.lower().endswith(("log", "logger", "logging"))
        )
        if is_message and not _HAS_EFFECT.search(match[1]):
            pieces.append(text[start : match.start(1)])
            start = gaps[match.start(1)] = match.end(1)
    return "".join((*pieces, text[start:end])), gaps
