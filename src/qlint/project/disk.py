"""Reads a file, and tells later whether it has changed."""

from __future__ import annotations

import os
import stat
import time
from zlib import crc32

from qlint.findings import AnalysisError

Stamp = tuple[int, ...]

# Without O_NONBLOCK, opening a named pipe waits for a writer.
_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_COARSEST_TICK_NS = 2_000_000_000  # that of FAT
_CHUNK = 1 << 16


def read(path: str) -> tuple[bytes, Stamp]:
    try:
        descriptor = os.open(path, _FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise AnalysisError("not a regular file")
            content = os.read(descriptor, status.st_size + 1)
            while more := os.read(descriptor, _CHUNK):
                content += more
        finally:
            os.close(descriptor)
    except OSError as error:
        raise AnalysisError(f"cannot read: {error.strerror}") from None
    # A file written again within one tick of the file system's clock keeps its times.
    is_fresh = time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) < _COARSEST_TICK_NS
    return content, (*stamp_of(status), crc32(content)) if is_fresh else stamp_of(status)


def stamp_of(status: os.stat_result) -> Stamp:
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def is_unchanged(path: str, stamp: Stamp) -> bool:
    try:
        now = stamp_of(os.stat(path))
        return stamp == now or (stamp[:-1] == now and stamp[-1] == crc32(read(path)[0]))
    except (OSError, AnalysisError):
        return False
