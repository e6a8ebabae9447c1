"""Who imports whom, read from the text of import statements without parsing them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator

from qlint.project.imports import Layout
from qlint.project.sources import Files

_STATEMENT = re.compile(
    r"^[ \t]*(?:lazy )?(?:from[ \t]+([\w.]+)[ \t]+)?import (\([^)]*?(?=^[ \t]*(?:from|import) |\Z)|[^\n]*)",
    re.M,
)
_NAME = re.compile(r"(?:^|[(,])\s*([\w.*]+)")
_TESTS = re.compile(r"(?:^|[\\/])(?:tests?[\\/]|test_[^\\/]*$|[^\\/]*_test\.py$|conftest\.py$)")


class Index:
    def __init__(self, files: Files, layout: Layout) -> None:
        self._files, self._layout = files, layout
        self._trees: dict[str, list[str]] = {}
        self._neighbourhoods: dict[str, list[str]] = {}
        self._importers: dict[str, list[str]] = {}
        self._imports: dict[str, dict[str, set[str]]] = {}

    def forget(self, path: str) -> None:
        self._imports.pop(path, None)
        self._importers.clear()

    def imports(self, path: str) -> dict[str, set[str]]:
        """The project files that `path` imports, each with the names taken from it. "*" is the module itself."""
        if path not in self._imports:
            found = self._imports[path] = {}
            for module, name in self._statements(path):
                if (
                    module.partition(".")[0] in sys.stdlib_module_names
                    and module.count(".") == 0
                    and name != "*"
                ):
                    if f"{module}.py" not in self._layout.listing(os.path.dirname(path)):
                        continue
                if source := self._layout.locate(path, module):
                    inner = self._layout.submodule(source, name) if name != "*" else None
                    found.setdefault(inner or source, set()).add("*" if inner else name)
        return self._imports[path]

    def _statements(self, path: str) -> Iterator[tuple[str, str]]:
        summary = self._files.summary(path)
        text = (
            summary.imports.decode("utf-8", "replace").replace("\r", "\n").replace("\ufeff", "")
            if summary
            else ""
        )
        for module, listed in _STATEMENT.findall(re.sub(r"#[^\n]*", "", text)):
            for name in _NAME.findall(listed):
                yield (module, name) if module else (name, "*")

    def importers(self, path: str) -> list[str]:
        """The files that import `path`. Tests are left out: they use code in ways that no program does."""
        if path not in self._importers:
            self._importers[path] = self._find_importers(path)
        return self._importers[path]

    def _find_importers(self, path: str) -> list[str]:
        stem = os.path.splitext(os.path.basename(path))[0]
        folder = os.path.dirname(path)
        is_package = stem == "__init__"
        word = os.fsencode(os.path.basename(folder) if is_package else stem)
        found = []
        summaries = self._files.summaries
        for other in self.neighbourhood(folder):
            summary = summaries.get(other) or self._files.summary(other)
            may_import = summary and (word in summary.imports or (is_package and other.startswith(folder)))
            if may_import and other != path and path in self.imports(other):
                found.append(other)
        return found

    def neighbourhood(self, folder: str) -> list[str]:
        """The files whose imports can lead into `folder`."""
        layout = self._layout
        base = layout.base(folder)
        top = os.path.join(base, os.path.relpath(folder, base).split(os.sep)[0]) if base != folder else ""
        key = layout.project(folder) or top or base
        if key not in self._neighbourhoods:
            if layout.project(folder):
                files = self._tree(key)
            else:
                # Without a project file, only a package and the scripts beside it belong together.
                scripts = [
                    os.path.join(base, name) for name in sorted(layout.listing(base)) if name.endswith(".py")
                ]
                files = scripts + [
                    path for package in self._packages(base, top) for path in self._tree(package)
                ]
            self._neighbourhoods[key] = [
                path
                for path in files
                if not _TESTS.search(path[len(base if not layout.project(folder) else key) :])
            ]
        return self._neighbourhoods[key]

    def _packages(self, base: str, top: str) -> list[str]:
        """Installed packages sit side by side without belonging together."""
        if (
            os.path.basename(base) in ("site-packages", "dist-packages")
            or len(self._layout.listing(base)) > 100
        ):
            return [top] if top else []
        folders = (
            os.path.join(base, name) for name in sorted(self._layout.listing(base)) if name.isidentifier()
        )
        return [folder for folder in folders if "__init__.py" in self._layout.listing(folder)]

    def _tree(self, folder: str) -> list[str]:
        if folder not in self._trees:
            from qlint.project.walk import python_files

            self._trees[folder] = python_files(folder)
        return self._trees[folder]
