"""Wraps functions of the standard library when the program imports them, and can undo that."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from .frames import is_standard_file

Hook = Callable[[Any], None]


class Patches:
    """It is a finder on `sys.meta_path`, which finds nothing itself."""

    def __init__(self) -> None:
        self._hooks: dict[str, list[Hook]] = {}
        self._undo: list[Callable[[], None]] = []
        sys.meta_path.insert(0, self)

    def on_import(self, name: str, hook: Hook) -> None:
        self._hooks.setdefault(name, []).append(hook)
        if name in sys.modules:
            _apply([hook], sys.modules[name])

    def replace(self, owner: Any, name: str, new: Any) -> None:
        old = vars(owner)[name]
        setattr(owner, name, new)
        self.on_undo(lambda: setattr(owner, name, old) if vars(owner).get(name) is new else None)

    def on_undo(self, action: Callable[[], None]) -> None:
        self._undo.append(action)

    def undo(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        while self._undo:
            self._undo.pop()()

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> Any:
        if name not in self._hooks:
            return None
        later = (
            finder
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]
            if hasattr(finder, "find_spec")
        )
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        loader: Any = spec and spec.loader
        if loader and not isinstance(loader, type) and is_standard_file(str(spec and spec.origin)):
            execute = loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
                vars(loader).pop("exec_module", None)
                _apply(self._hooks[name], module)

            loader.exec_module = execute_and_patch
        return spec


def _apply(hooks: list[Hook], module: ModuleType) -> None:
    for hook in hooks if is_standard_file(str(getattr(module, "__file__", ""))) else ():
        hook(module)
