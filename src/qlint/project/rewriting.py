"""Replaces the content of a user's file, wholly or not at all."""

from __future__ import annotations

import os
import shutil
import stat
import tempfile
from contextlib import suppress


class RefusedError(Exception):
    """The file is better left as it is. The message says why."""


def rewrite(path: str, before: bytes, after: bytes) -> None:
    """Write through symbolic links, and keep the owner, permissions and extended attributes."""
    target = os.path.realpath(path)
    status = os.stat(target)
    if not (status.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise RefusedError("it is read-only")
    if status.st_nlink > 1:
        raise RefusedError("it has hard links, which replacing it would break")

    descriptor, draft = tempfile.mkstemp(prefix=".qlint-", suffix=".tmp", dir=os.path.dirname(target))
    try:
        with open(descriptor, "wb") as file:
            file.write(after)
            file.flush()
            os.fsync(descriptor)
        made = os.stat(draft)
        if (made.st_uid, made.st_gid) != (status.st_uid, status.st_gid):
            os.chown(draft, status.st_uid, status.st_gid)
        shutil.copystat(target, draft)
        os.utime(draft)  # the old time was copied too, and would hide the change from build tools
        with open(target, "rb") as current:
            if current.read() != before:
                raise RefusedError("it changed while it was being fixed")
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
