"""Keeps a report from being written over the user's own files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from qlint.project.config import PYPROJECT
from qlint.project.walk import is_source


def is_precious(path: str, inputs: Iterable[str | int]) -> bool:
    """Whether it is source, a project's file, or one of `inputs` (paths or descriptors) by any name."""
    if not os.path.isfile(path):  # a new file, or a device such as /dev/stdout
        return False
    names = (path, os.path.realpath(path))
    if any(is_source(name) or os.path.basename(name) == PYPROJECT for name in names):
        return True
    status = os.stat(path)
    for other in inputs:
        with suppress(OSError):
            if os.path.samestat(status, os.stat(other)):
                return True
    return False
