"""Who imports whom, read from the text of import statements without parsing them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from qlint import library
from qlint.project.imports import Layout, folder_of
from qlint.project.sources import Files

_STATEMENT = re.compile(
    r"(?:^|[:;])[ \t]*(?:lazy )?(?:from[ \t]*([\w.]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*|[^\n;]*)", re.MULTILINE
)
_NAME = re.compile(r"(?:^|[(,])\s*([\w.*]+)(?:\s+as\s+(\w+))?")
_LAST_PARTS = re.compile(rb"[\w\x80-\xff]++(?!\.)")
_TESTS = re.compile(r"(?:^|[\\/])(?:tests?[\\/]|test_[^\\/]*$|[^\\/]*_test\.py$|conftest\.py$)")


class Binding(NamedTuple):
    """One name that an import binds, wherever in the file the statement stands."""

    bound: str  # "*" for a star import
    module: str
    member: str | None  # None where it is the module that is bound


def _bindings_in(lines: bytes) -> Iterator[Binding]:
    text = lines.decode("utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    for module, listed in _STATEMENT.findall(re.sub(r"#[^\n]*|\\\n", " ", text)):
        for name, alias in _NAME.findall(listed):
            if module:
                yield Binding(alias or name, module, name)
            else:
                yield Binding(alias or name.partition(".")[0], name, None)


def is_test(path: str, root: str) -> bool:
    inside = path[len(root) :]
    return "test" in inside and bool(_TESTS.search(inside))


@cache
def _last_name(path: str) -> str:
    """The last part of the dotted name that a file is imported by."""
    folder, file = os.path.split(path)
    return os.path.basename(folder) if file == "__init__.py" else os.path.splitext(file)[0]


class Importers:
    def __init__(self, files: Files, layout: Layout) -> None:
        self._files, self._layout = files, layout
        self.is_packaged = layout.is_packaged
        self._neighbourhoods: dict[str, list[str]] = {}
        self._by_word: dict[str, dict[bytes, list[str]]] = {}
        self._importers: dict[tuple[str, str], list[str]] = {}
        self._by_last_name: dict[str, dict[str | None, list[Binding]]] = {}
        self._sources: dict[str, dict[Binding, tuple[str, str | None] | None]] = {}
        self._bindings: dict[str, list[Binding]] = {}
        self._by_bound: dict[str, dict[str, list[Binding]]] = {}

    def forget(self, path: str) -> None:
        self._bindings.pop(path, None)
        self._by_bound.pop(path, None)
        self._by_last_name.pop(path, None)
        self._importers.clear()
        self._by_word.clear()

    def bindings(self, path: str) -> list[Binding]:
        if path not in self._bindings:
            summary = self._files.summary(path)
            self._bindings[path] = list(_bindings_in(summary.imports)) if summary else []
        return self._bindings[path]

    def bindings_of(self, path: str, names: Iterable[str]) -> list[Binding]:
        """Those that may bind one of `names`, as any star import may."""
        if path not in self._by_bound:
            self._by_bound[path] = {}
            for binding in self.bindings(path):
                self._by_bound[path].setdefault(binding.bound, []).append(binding)
        by_bound = self._by_bound[path]
        return [binding for name in by_bound.keys() & {*names, "*"} for binding in by_bound[name]]

    def source_of(self, user: str, binding: Binding) -> tuple[str, str | None] | None:
        """The project file that a binding comes from, and its name there unless it is the file itself."""
        known = self._sources.setdefault(user, {})
        if binding not in known:
            known[binding] = self._locate(user, binding.module, binding.member)
        return known[binding]

    def _locate(self, user: str, module: str, member: str | None) -> tuple[str, str | None] | None:
        if module.partition(".")[0] in library.MODULES:
            return None
        if module in sys.stdlib_module_names and f"{module}.py" not in self._layout.listing(folder_of(user)):
            return None
        source = self._layout.locate(user, module)
        inner = self._layout.submodule(source, member) if source and member and member != "*" else None
        return (inner, None) if inner else (source, member) if source else None

    def taken(self, user: str, path: str) -> list[tuple[str, str | None]]:
        """What `user` binds of `path`: each name, with the name there, or None for the module itself."""
        word = _last_name(path)
        if user not in self._by_last_name:
            by_name = self._by_last_name[user] = {}
            for binding in self.bindings(user):
                for name in {binding.module.rpartition(".")[2], binding.member}:
                    by_name.setdefault(name, []).append(binding)
        likely = dict.fromkeys(b for name in (word, "") for b in self._by_last_name[user].get(name, ()))
        sources = ((binding.bound, self.source_of(user, binding)) for binding in likely)
        return [(bound, source[1]) for bound, source in sources if source and source[0] == path]

    def of(self, path: str, home: str) -> list[str]:
        """The files of a neighbourhood that import `path`."""
        if (path, home) not in self._importers:
            by_word = self._mentions(home)
            candidates = by_word.get(os.fsencode(_last_name(path)), [])
            if path.endswith("__init__.py"):
                folder = folder_of(path)
                inside = (user for user in by_word.get(b".", ()) if user.startswith(folder))
                candidates = sorted({*candidates, *inside})
            self._importers[path, home] = [u for u in candidates if u != path and self.taken(u, path)]
        return self._importers[path, home]

    def _mentions(self, home: str) -> dict[bytes, list[str]]:
        """The files whose imports end in each module's name, or in a bare dot."""
        if home not in self._by_word:
            paths = self.neighbourhood(home)
            found = self._by_word[home] = {os.fsencode(_last_name(path)): list[str]() for path in paths}
            found[b"."] = []
            for path in paths:
                text = summary.imports if (summary := self._files.summary(path)) else b""
                for word in found.keys() & _LAST_PARTS.findall(text):
                    found[word].append(path)
                if b". import" in text or b".import" in text:
                    found[b"."].append(path)
        return self._by_word[home]

    def home(self, path: str) -> str:
        """The folder whose files belong together with this one."""
        layout, folder = self._layout, folder_of(path)
        if project := layout.project(folder):
            return project
        base = layout.base(folder)
        if os.path.basename(base) not in ("site-packages", "dist-packages"):
            return base
        # Installed packages sit side by side without belonging together.
        while base not in (folder, folder_of(folder)):
            folder = folder_of(folder)
        return path if folder == base else folder

    def neighbourhood(self, home: str) -> list[str]:
        """The files of a home. Tests are left out: they use code in ways that no program does."""
        if home not in self._neighbourhoods:
            layout, names = self._layout, sorted(self._layout.listing(home))
            if "pyproject.toml" in names or "__init__.py" in names:
                files = layout.tree(home)
            else:
                # Without a project file, only packages and the scripts beside them belong together.
                files = [os.path.join(home, name) for name in names if name.endswith(".py")]
                for folder in (os.path.join(home, name) for name in names if name.isidentifier()):
                    files += layout.tree(folder) if "__init__.py" in layout.listing(folder) else []
            self._neighbourhoods[home] = [path for path in files if not is_test(path, home)]
        return self._neighbourhoods[home]
