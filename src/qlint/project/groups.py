"""Sorts files into projects. Findings do not depend on it: it only keeps together those that share work."""

from __future__ import annotations

import os
from collections.abc import Iterable

from qlint.project.imports import Layout


def by_project(paths: Iterable[str]) -> dict[str, list[str]]:
    """The sorted paths under each project's folder."""
    layout = Layout()
    by_folder: dict[str, list[str]] = {}
    for path in paths:
        by_folder.setdefault(path.rpartition(os.sep)[0] or os.sep, []).append(path)
    roots = {folder: layout.project(folder) or layout.base(folder) for folder in by_folder}
    distinct = set(roots.values())
    merged = {root: root if layout.project(root) else _outermost(root, distinct) for root in distinct}
    groups: dict[str, list[str]] = {}
    for folder, root in roots.items():
        groups.setdefault(merged[root], []).extend(by_folder[folder])
    return {root: sorted(members) for root, members in groups.items()}


def _outermost(root: str, roots: set[str]) -> str:
    """A folder without `__init__.py` is often a part of the package around it."""
    folder = root
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        if folder in roots:
            root = folder
    return root
