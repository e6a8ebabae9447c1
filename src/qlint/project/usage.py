"""Tells, from imports and bytes alone, what a package holds and never uses."""

from __future__ import annotations

import os

from qlint.project.importers import Importers
from qlint.project.imports import Layout
from qlint.project.sources import Files


def is_in_namespace_package(importers: Importers, layout: Layout, path: str) -> bool:
    """Whether it imports its neighbours as only a package's module can, though it has no `__init__.py`."""
    parts = path.split(os.sep)[:-1]
    folders = {name: os.sep.join(parts[: depth + 1]) for depth, name in enumerate(parts)}
    for binding in importers.bindings(path):
        first, _, rest = binding.module.partition(".")
        inner = rest.partition(".")[0] or binding.member
        is_sibling = (
            first
            and first in folders
            and not {inner, f"{inner}.py"}.isdisjoint(layout.listing(folders[first]))
        )
        if not first or (is_sibling and inner != first):
            return True
    return False


def is_offered(importers: Importers, path: str, name: str) -> bool:
    """Whether users are meant to import it: from an `__init__.py`, or from a module that is only for them."""
    users = importers.of(path, importers.home(path))
    packages = [user for user in users if user.endswith("__init__.py")]
    taken = {member for user in packages for _, member in importers.taken(user, path)}
    return path.endswith("__init__.py") or not users or not taken.isdisjoint((name, "*", None))


def is_private(path: str) -> bool:
    """Or has a name that no `import` statement can spell."""
    stem = os.path.splitext(os.path.basename(path))[0]
    return stem.startswith("_") or not stem.isidentifier()


def is_left_out(importers: Importers, files: Files, path: str) -> bool:
    """Whether nothing imports a module, and it is private, or beside others that its package does offer."""
    folder, stem = os.path.split(os.path.splitext(path)[0])
    if stem.startswith("__") or importers.of(path, importers.home(path)):
        return False
    package = os.path.join(folder, "__init__.py")
    sources = (importers.source_of(package, binding) for binding in importers.bindings(package))
    offers_others = any(source and source[0].startswith(folder + os.sep) for source in sources)
    # A plug-in is loaded by a name in a string.
    as_text = (f"{stem}{end}" for end in "'\":")
    is_hidden = is_private(path) or offers_others
    return is_hidden and not any(is_mentioned_elsewhere(importers, files, path, word) for word in as_text)


def is_imported(importers: Importers, files: Files, path: str, name: str) -> bool:
    """By its name, with a star, or through any module that leads to it."""
    is_taken = any(
        member == name or (member == "*" and files.contains(user, name))
        for user in importers.of(path, importers.home(path))
        for _, member in importers.taken(user, path)
    )
    return is_taken or is_mentioned_elsewhere(importers, files, path, f".{name}")


def is_mentioned_elsewhere(importers: Importers, files: Files, path: str, word: str) -> bool:
    home = importers.home(path)
    others = (*importers.of(path, home), *importers.neighbourhood(home))
    return any(other != path and files.contains(other, word) for other in others)
