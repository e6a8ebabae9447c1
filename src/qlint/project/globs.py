"""Patterns that pick files and folders."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import translate

_NOTHING = "(?!)"


class Globs:
    """A pattern with a slash inside is a path from `folder`. One without is a name at any depth."""

    def __init__(self, folder: str, patterns: Iterable[str]) -> None:
        self._prefix = os.path.join(folder, "")
        names, paths = [], []
        for pattern in patterns:
            if pattern.startswith(self._prefix):
                pattern = "./" + self._relative(pattern)
            pattern = pattern.replace(os.sep, "/").rstrip("/")
            if "/" in pattern:
                paths += _spellings(pattern.removeprefix("./").lstrip("/"))
            else:
                names.append(pattern)
        self._name = re.compile("|".join(map(translate, names)) or _NOTHING)
        self._path = re.compile("|".join(map(translate, paths)) or _NOTHING)

    def match(self, path: str, below: str = "") -> bool:
        """Whether a pattern picks the path or a folder that holds it, apart from `below` and its parents."""
        parts = self._relative(path).split("/")
        for length in range(len(parts), 0, -1):
            if len(path) <= len(below) or parts[length - 1] in (os.curdir, os.pardir):
                break
            if self._name.match(parts[length - 1]) or self._path.match("/".join(parts[:length])):
                return True
            path = os.path.dirname(path)
        return False

    def _relative(self, path: str) -> str:
        if path.startswith(self._prefix):  # much the commonest case, and relpath() is slow
            path = path.removeprefix(self._prefix)
        else:
            with suppress(ValueError):  # on another Windows drive
                path = os.path.relpath(path, self._prefix)
        return path.replace(os.sep, "/")


def _spellings(pattern: str) -> list[str]:
    """To fnmatch, `**/` is one folder or more. It must also stand for none."""
    head, wildcard, tail = pattern.partition("**/")
    if not wildcard:
        return [pattern]
    return [head + folders + rest for rest in _spellings(tail) for folders in ("", "*/")]
