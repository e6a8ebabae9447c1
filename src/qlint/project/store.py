"""The cache's folder: files that are either exactly what this qlint wrote there, or treated as absent."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from hashlib import blake2b
from importlib.machinery import PathFinder
from zlib import crc32

import qlint
from qlint.findings import AnalysisError
from qlint.project import disk

_IGNORE_ALL = b"# Written by qlint, and safe to delete.\n*\n"
_SUFFIXES = (".json", ".draft")
_KEPT_SECONDS = 30 * 24 * 3600


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


class Store:
    """No method raises: a cache that cannot be used only costs time."""

    def __init__(self, cache_dir: str) -> None:
        # A folder of our own, so that its .gitignore hides nothing of the user's.
        self._folder = os.path.join(cache_dir, f"qlint-{qlint.__version__}")
        self._seal: str | None = None
        self._is_swept = False
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            if not os.path.islink(self._folder):
                self._seal = digest(repr((self._birthmark(), _installation())).encode())

    def read(self, key: str) -> bytes | None:
        header, _, body = _content(self._path(key)).partition(b"\n")
        return body if self._seal and header == self._header(key, body) else None

    def write(self, key: str, body: bytes) -> None:
        if self._seal:
            with suppress(OSError):
                self._replace(self._path(key), self._header(key, body) + b"\n" + body)
                self._sweep()

    def _path(self, key: str) -> str:
        return os.path.join(self._folder, digest(os.fsencode(key)) + ".json")

    def _header(self, key: str, body: bytes) -> bytes:
        return f'["{self._seal}", {len(body)}, {crc32(body, crc32(os.fsencode(key)))}]'.encode()

    def _birthmark(self) -> disk.Stamp:
        """No clone, copy or archive reproduces an inode and its change time, so no such cache is believed."""
        marker = os.path.join(self._folder, ".gitignore")
        if os.path.islink(marker) or _content(marker) != _IGNORE_ALL:
            self._replace(marker, _IGNORE_ALL)
        return disk.stamp_of(os.lstat(marker))

    def _replace(self, path: str, content: bytes) -> None:
        """Another run sees the old file or the new one, whenever this one is killed."""
        draft = os.path.join(self._folder, os.urandom(16).hex() + ".draft")
        try:
            with open(draft, "xb") as file:
                file.write(content)
            os.replace(draft, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(draft)

    def _sweep(self) -> None:
        """Remove what killed runs and vanished projects have left."""
        if not self._is_swept:
            self._is_swept = True
            for entry in list(os.scandir(self._folder)):
                age = time.time() - entry.stat(follow_symlinks=False).st_mtime
                if entry.name.endswith(_SUFFIXES) and age > _KEPT_SECONDS:
                    os.remove(entry)


def _content(path: str) -> bytes:
    try:
        return disk.read(path)[0]
    except AnalysisError:
        return b""


def _installation() -> list[object]:
    """Changes with Python, with the parser, and with any edit to qlint's own files."""
    parser = PathFinder.find_spec("libcst")
    paths = [parser.origin] if parser and parser.origin else []
    for folder, inner, names in os.walk(os.path.dirname(qlint.__file__)):
        inner[:] = [name for name in inner if name not in ("__pycache__", "fixtures")]
        paths += [os.path.join(folder, name) for name in names if name.endswith((".py", ".md"))]
    return [sys.version, *((path, disk.stamp_of(os.stat(path))) for path in sorted(paths))]
