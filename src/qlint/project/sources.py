"""Reads files once, and keeps what is needed to select them and to find their importers."""

from __future__ import annotations

import os
import re
import stat
from importlib.util import decode_source
from typing import NamedTuple

from qlint.findings import AnalysisError
from qlint.project import selection

MAX_BYTES = 5_000_000
_IMPORT = re.compile(rb"import (?:\([^)]*|[^\n]*)")


class Summary(NamedTuple):
    grade: int
    imports: bytes  # the text of its import statements
    mentions_qlint: bool
    size: int
    stamp: tuple[int, ...]  # changes when the file does


def stamp_of(status: os.stat_result) -> tuple[int, ...]:
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def summarise(content: bytes, stamp: tuple[int, ...]) -> Summary:
    lines = (
        content[content.rfind(b"\n", 0, match.start()) + 1 : match.end()]
        for match in _IMPORT.finditer(content)
    )
    return Summary(selection.grade(content), b"\n".join(lines), b"qlint:" in content, len(content), stamp)


class Files:
    def __init__(self) -> None:
        self.summaries: dict[str, Summary | None] = {}
        self.unsaved: dict[str, bytes | str] = {}

    def content(self, path: str) -> bytes:
        given = self.unsaved.get(path)
        if given is not None:
            return given.encode("utf-8", "surrogatepass") if isinstance(given, str) else given
        return self._read(path)[0]

    def _read(self, path: str) -> tuple[bytes, tuple[int, ...]]:
        try:
            # Without O_NONBLOCK, opening a named pipe waits for a writer.
            descriptor = os.open(
                path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
            )
            with open(descriptor, "rb", buffering=0) as file:
                status = os.fstat(descriptor)
                if not stat.S_ISREG(status.st_mode):
                    raise AnalysisError("not a regular file")
                return file.readall(), stamp_of(status)
        except OSError as error:
            raise AnalysisError(f"cannot read: {error.strerror}") from None

    def summary(self, path: str) -> Summary | None:
        """None for a file that cannot be read."""
        if path not in self.summaries:
            try:
                content, stamp = (self.content(path), ()) if path in self.unsaved else self._read(path)
                self.summaries[path] = summarise(content, stamp)
            except AnalysisError:
                self.summaries[path] = None
        return self.summaries[path]

    def text(self, path: str) -> str:
        given = self.unsaved.get(path)
        if isinstance(given, str):
            text = given.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        else:
            content = self.content(path)
            if selection.is_wide(content):
                raise AnalysisError("cannot decode: it is UTF-16 or UTF-32, which Python does not read")
            try:
                text = decode_source(content)
            except (SyntaxError, ValueError, LookupError) as error:
                raise AnalysisError(f"cannot decode: {getattr(error, 'msg', error)}") from None
        if "\0" in text:
            raise AnalysisError("contains a NUL byte", text.count("\n", 0, text.index("\0")) + 1)
        if len(text) > MAX_BYTES:
            raise AnalysisError(f"past a limit: larger than {MAX_BYTES // 1_000_000} MB")
        return text
