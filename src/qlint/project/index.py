"""Who imports whom, read from the text of import statements without parsing them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from qlint.project.imports import Layout
from qlint.project.journal import question
from qlint.project.sources import Files

_STATEMENT = re.compile(
    r"^[ \t]*(?:lazy )?(?:from[ \t]+([\w.]+)[ \t]+)?import (\([^)]*?(?=^[ \t]*(?:from|import) |\Z)|[^\n]*)",
    re.M,
)
_NAME = re.compile(r"(?:^|[(,])\s*([\w.*]+)")
_TESTS = re.compile(r"(?:^|[\\/])(?:tests?[\\/]|test_[^\\/]*$|[^\\/]*_test\.py$|conftest\.py$)")


class _Statement(NamedTuple):
    module: str
    names: list[str]


def _statements_in(lines: bytes) -> Iterator[_Statement]:
    text = lines.decode("utf-8", "replace").replace("\r", "\n").replace("\ufeff", "")
    for module, listed in _STATEMENT.findall(re.sub(r"#[^\n]*", "", text)):
        if module:
            yield _Statement(module, _NAME.findall(listed))
        else:
            yield from (_Statement(name, ["*"]) for name in _NAME.findall(listed))


def _last_name(path: str) -> str:
    """The last part of the dotted name that a file is imported by."""
    folder, file = os.path.split(path)
    return os.path.basename(folder) if file == "__init__.py" else os.path.splitext(file)[0]


class Index:
    def __init__(self, files: Files, layout: Layout) -> None:
        self._files, self._layout = files, layout
        self.journal = files.journal
        self._neighbourhoods: dict[str, list[str]] = {}
        self._importers: dict[str, list[str]] = {}
        self._imports: dict[str, dict[str, set[str]]] = {}
        self._read: dict[str, list[_Statement]] = {}

    def forget(self, path: str) -> None:
        self._imports.pop(path, None)
        self._read.pop(path, None)
        self._importers.clear()

    @question
    def imports(self, path: str) -> dict[str, set[str]]:
        """The project files that `path` imports, with the names taken from each. "*" is the module."""
        if path not in self._imports:
            self._imports[path] = self._resolve(path, self._statements(path))
        return self._imports[path]

    def taken(self, user: str, path: str) -> set[str]:
        """What `imports(user)` says of `path`, without following the imports that cannot lead there."""
        word = _last_name(path)
        likely = [s for s in self._statements(user) if s.module.endswith((word, ".")) or word in s.names]
        return self._resolve(user, likely).get(path, set())

    def _resolve(self, path: str, statements: Iterable[_Statement]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        beside = self._layout.listing(os.path.dirname(path))
        for module, names in statements:
            if module in sys.stdlib_module_names and names != ["*"] and f"{module}.py" not in beside:
                continue
            if source := self._layout.locate(path, module):
                for name in names:
                    inner = self._layout.submodule(source, name) if name != "*" else None
                    found.setdefault(inner or source, set()).add("*" if inner else name)
        return found

    def _statements(self, path: str) -> list[_Statement]:
        if path not in self._read:
            summary = self._files.summary(path)
            self._read[path] = list(_statements_in(summary.imports)) if summary else []
        return self._read[path]

    @question
    def importers(self, path: str) -> list[str]:
        """The files that import `path`. Tests are left out: they use code in ways that no program does."""
        if path not in self._importers:
            self._importers[path] = [*self.importers_among(path, self.neighbourhood(os.path.dirname(path)))]
        return self._importers[path]

    def importers_among(self, path: str, candidates: Iterable[str]) -> Iterator[str]:
        folder, file = os.path.split(path)
        is_package = file == "__init__.py"
        word = os.fsencode(_last_name(path))
        # Only the last part of a dotted name is what gets imported.
        named = re.compile(rb"%b(?![\w.])(?<!\w%b)" % (re.escape(word), re.escape(word)))
        summaries = self._files.summaries
        for other in candidates:
            summary = summaries.get(other) or self._files.summary(other)
            text = summary.imports if summary else b""
            may_import = (word in text and named.search(text)) or (
                is_package and b". import" in text and other.startswith(folder)
            )
            if may_import and other != path and self.taken(other, path):
                yield other

    def home(self, folder: str) -> str:
        """The project around a folder, or else its topmost package, or else the folder itself."""
        if project := self._layout.project(folder):
            return project
        base = self._layout.base(folder)
        while base not in (folder, os.path.dirname(folder)):
            folder = os.path.dirname(folder)
        return folder

    def neighbourhood(self, folder: str) -> list[str]:
        """The files whose imports can lead into `folder`."""
        layout, home = self._layout, self.home(folder)
        if home not in self._neighbourhoods:
            if layout.project(folder):
                root, files = home, layout.tree(home)
            else:
                # Without a project file, only a package and the scripts beside it belong together.
                root = layout.base(folder)
                names = sorted(layout.listing(root))
                files = [os.path.join(root, name) for name in names if name.endswith(".py")]
                for package in self._packages(root, home if home != root else ""):
                    files += layout.tree(package)
            self._neighbourhoods[home] = [
                path
                for path in files
                if "test" not in path[len(root) :] or not _TESTS.search(path[len(root) :])
            ]
        return self._neighbourhoods[home]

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
