"""Finds the file that an import names."""

from __future__ import annotations

import os
from functools import cache

from qlint.project.journal import Journal, question

folder_of = cache(os.path.dirname)  # asked for each import, and slow


class Layout:
    """Answers from the file system, remembered until the layout is replaced."""

    def __init__(self, journal: Journal | None = None) -> None:
        self.journal = journal or Journal()
        self.listings: dict[str, frozenset[str]] = {}
        self.probes: dict[str, bool] = {}
        self.trees: dict[str, list[str]] = {}
        self._projects: dict[str, str | None] = {}
        self._roots: dict[str, tuple[str, ...]] = {}
        self._packaged: dict[str, bool] = {}
        self._located: dict[tuple[str, str], str | None] = {}

    def listing(self, folder: str) -> frozenset[str]:
        """Without hidden names, which no import can reach and which tools, this one too, leave behind."""
        if folder not in self.listings:
            try:
                self.listings[folder] = frozenset([name for name in os.listdir(folder) if name[0] != "."])
            except OSError:
                self.listings[folder] = frozenset()
        return self.listings[folder]

    def exists(self, path: str) -> bool:
        """For the folders above a project, which can be large, and change for reasons of their own."""
        if path not in self.probes:
            self.probes[path] = os.access(path, os.F_OK)
        return self.probes[path]

    def _holds(self, folder: str, name: str) -> bool:
        return self.exists(f"{folder.rstrip(os.sep)}{os.sep}{name}")

    def tree(self, folder: str) -> list[str]:
        if folder not in self.trees:
            from qlint.project.walk import python_files

            self.trees[folder] = python_files(folder)
        return self.trees[folder]

    def base(self, folder: str) -> str:
        """The parent of the topmost package around `folder`, or the folder itself if it is not a package."""
        while self._holds(folder, "__init__.py") and folder_of(folder) != folder:
            folder = folder_of(folder)
        return folder

    def project(self, folder: str) -> str | None:
        """The folder of the nearest pyproject.toml."""
        if folder not in self._projects:
            parent, name = os.path.split(folder)
            if self._holds(folder, "pyproject.toml"):
                self._projects[folder] = folder
            else:
                self._projects[folder] = self.project(parent) if name not in ("", "site-packages") else None
        return self._projects[folder]

    def roots(self, folder: str) -> tuple[str, ...]:
        """Where the absolute imports of a file in `folder` are looked up."""
        if folder not in self._roots:
            project = self.project(folder)
            more = (project, os.path.join(project, "src")) if project else ()
            self._roots[folder] = tuple(dict.fromkeys((self.base(folder), *more)))
        return self._roots[folder]

    @question
    def locate(self, importer: str, name: str) -> str | None:
        """A module's file, a package's `__init__.py`, or the folder of a package that has none."""
        key = (folder_of(importer), name)
        if key not in self._located:
            self._located[key] = self._locate(*key)
        return self._located[key]

    def _locate(self, folder: str, name: str) -> str | None:
        dotted = name.lstrip(".")
        if dotted != name:
            for _ in range(len(name) - len(dotted) - 1):
                folder = folder_of(folder)
            return self._find(folder, dotted.split(".") if dotted else [])
        parts = dotted.split(".")
        found = (
            self._find(root, parts)
            for root in (*self.roots(folder), *self._namespace_roots(folder, parts[0]))
        )
        return next((path for path in found if path), None)

    def _namespace_roots(self, folder: str, top: str) -> list[str]:
        """A package without `__init__.py` still imports itself by its folder's name."""
        before, found, _ = (self.base(folder) + os.sep).rpartition(f"{os.sep}{top}{os.sep}")
        return [before] if found else []

    @question
    def submodule(self, package: str, name: str) -> str | None:
        if package.endswith(".py") and not package.endswith(f"{os.sep}__init__.py"):
            return None
        return self._find(folder_of(package) if package.endswith(".py") else package, [name])

    def _find(self, folder: str, parts: list[str]) -> str | None:
        for index, part in enumerate(parts):
            names = self.listing(folder)
            if part not in names and f"{part}.py" not in names:
                return None
            inner = os.path.join(folder, part)
            is_package = part in names and "__init__.py" in self.listing(inner)
            if index == len(parts) - 1 and not is_package and f"{part}.py" in names:
                return f"{inner}.py"
            if part not in names:
                return None
            folder = inner
        if "__init__.py" in self.listing(folder):
            return os.path.join(folder, "__init__.py")
        return (
            folder if any(name.endswith(".py") or "." not in name for name in self.listing(folder)) else None
        )

    @question
    def is_packaged(self, path: str) -> bool:
        """Whether it lies below an `__init__.py` of its own project, with or without one beside it."""
        folder = folder_of(path)
        if folder not in self._packaged:
            is_top = self._holds(folder, "pyproject.toml") or not os.path.basename(folder).isidentifier()
            is_below_one = not is_top and self.is_packaged(folder)
            self._packaged[folder] = is_below_one or self._holds(folder, "__init__.py")
        return self._packaged[folder]

    @question
    def dotted_name(self, path: str) -> str:
        relative = os.path.relpath(os.path.splitext(path)[0], self.base(folder_of(path)))
        return relative.replace(os.sep, ".").removesuffix(".__init__")
