"""Applies a fix's edits to a file's bytes, and checks the result."""

from __future__ import annotations

import codecs
import io
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from tokenize import detect_encoding

from qlint.findings import AnalysisError, Edit
from qlint.syntax.module import Module


class DamageError(Exception):
    """The result would be worse than the original. The message says how."""


def apply_edits(content: bytes, edits: Sequence[Edit]) -> bytes:
    """Every line that no edit names keeps its bytes."""
    encoding = detect_encoding(io.BytesIO(content).readline)[0].removesuffix("-sig")
    body = content.removeprefix(codecs.BOM_UTF8)
    lines = body.splitlines(keepends=True)
    lacks_last_end = not _line_end(lines[-1])
    if lacks_last_end:
        lines[-1] += _line_end(lines[0]) or b"\n"
    expected = check_edits(decode_source(content), edits)
    for start, end, new in reversed(edits):
        line_end = _line_end(lines[min(start, len(lines) - 1)])
        lines[start:end] = [line.encode(encoding, "replace") + line_end for line in new]
    if lacks_last_end:
        lines[-1] = lines[-1].rstrip(b"\r\n")
    result = content[: len(content) - len(body)] + b"".join(lines)

    try:
        after = decode_source(result)
    except (SyntaxError, ValueError):
        after = ""
    if after.removesuffix("\n") != expected:
        raise DamageError("the result would not decode")
    return result


def check_edits(text: str, edits: Sequence[Edit]) -> str:
    """The edited text, with plain line ends and none after the last line, provided that it parses."""
    before = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = before.removesuffix("\n").split("\n")
    for start, end, new in reversed(edits):
        lines[start:end] = new
    after = "\n".join(lines)
    if not (_compiles(after) or (not _compiles(before) and _parses(after))):
        raise DamageError("the result would not parse")
    return after


def _line_end(line: bytes) -> bytes:
    return line[len(line.rstrip(b"\r\n")) :]


def _compiles(text: str) -> bool:
    """The compiler also knows where `await` and `break` may stand. Nothing is run."""
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(text, "<fixed>", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True


def _parses(text: str) -> bool:
    """For syntax that is newer than the running Python."""
    try:
        return bool(Module("<fixed>", text, lazy=False).items)
    except (AnalysisError, RecursionError):
        return False
