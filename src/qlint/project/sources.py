"""Reads files once, and keeps what is needed to select them and to find their importers."""

from __future__ import annotations

import re
from typing import NamedTuple

from qlint.findings import AnalysisError
from qlint.project import disk, selection
from qlint.project.journal import Journal, question

MAX_BYTES = 5_000_000
_IMPORT = re.compile(rb"import(?<!\wimport)(?:[ \t]*\([^)]*\)?|[ \t*\\](?:[^\n\\]|\\\r?\n)*)")


class Summary(NamedTuple):
    signs: int
    imports: bytes  # the text of its import statements
    mentions_qlint: bool


def summarise(content: bytes) -> Summary:
    lines, end = [], 0
    for match in _IMPORT.finditer(content):
        start = content.rfind(b"\n", end, match.start()) + 1
        if content[max(0, start - 3) : start].rstrip().endswith(b"\\"):
            start = content.rfind(b"\n", end, start - 1) + 1
        lines.append(content[max(start, end) : (end := match.end())])
    imports = b"\n".join(lines)
    signs, mentions_qlint = selection.scan(content, imports)
    return Summary(signs, imports, mentions_qlint)


class Files:
    def __init__(self, journal: Journal | None = None) -> None:
        self.journal = journal or Journal()
        self.summaries: dict[str, Summary | None] = {}
        self.stamps: dict[str, disk.Stamp] = {}  # of the files that were summarised from disk
        self.unsaved: dict[str, bytes | str] = {}
        self.contents: dict[str, bytes] = {}  # kept, so that one analysis sees one version of a file

    def forget(self, path: str) -> None:
        for known in (self.summaries, self.stamps, self.unsaved, self.contents):
            known.pop(path, None)

    @question
    def content(self, path: str) -> bytes:
        if path not in self.contents:
            self.summary(path)  # a stamp must never be newer than the content that it vouches for
            self.contents[path] = self._read(path)
        return self.contents[path]

    @question
    def contains(self, path: str, word: str) -> bool:
        return self.summary(path) is not None and word.encode() in self._read(path)

    @question
    def summary(self, path: str) -> Summary | None:
        """None for a file that cannot be read."""
        if path not in self.summaries:
            try:
                self.summaries[path] = summarise(self._read(path))
            except AnalysisError:
                self.summaries[path] = None
        return self.summaries[path]

    def _read(self, path: str) -> bytes:
        given = self.unsaved.get(path)
        if given is not None:
            return given.encode("utf-8", "surrogatepass") if isinstance(given, str) else given
        content, stamp = disk.read(path)
        self.stamps.setdefault(path, stamp)
        return content

    def text(self, path: str) -> str:
        given = self.unsaved.get(path)
        if isinstance(given, str):
            text = given.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        else:
            from importlib.util import decode_source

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
