"""Sorts a project's modules into programs. Each is analysed once, whichever of its files is linted.

Modules that may share a queue form a group. A group is analysed once for each script that reaches it, so
that two scripts never mix, and as a library if none turns out to use its queues.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from qlint.slicing import seeds
from qlint.slicing.groups import Groups
from qlint.slicing.index import Index
from qlint.slicing.links import Neighbourhood, Routes, reaching, top_level
from qlint.syntax.nodes import Chunk, Item


class Program(NamedTuple):
    modules: tuple[str, ...]  # those that others import come first
    members: frozenset[str]  # the modules that can hold a finding; the others only lead to them
    script: str | None
    leads: tuple[tuple[str, frozenset[str]], ...]  # for each module, the imported words that lead to a queue
    has_queues: bool
    is_optional: bool = False  # it counts only if its script runs both ends of a queue
    is_fallback: bool = False  # it counts only if no script uses a queue


class Project:
    def __init__(self, modules: Neighbourhood) -> None:
        self._modules, self._groups = modules, Groups(modules)
        self._programs: dict[str, dict[str, list[Program]]] = {}  # by a group's first module, and by member

    def programs(self, path: str) -> list[Program]:
        if path in self._groups.of:
            return self._programs_of(self._groups.of[path]).get(path, [])
        is_visitor = path not in self._modules.paths
        if not self._groups.of or not (is_visitor or self._modules.is_loose(path)):
            return []
        index = self._modules.having(path, seeds.TAKES_PART)
        if index and is_visitor:
            return self._visitor(index)
        return self._of_scripts.get(path, []) if index and self._is_script(index, top_level(index)) else []

    def _is_library_too(self, script: str) -> bool:
        """In a package, what a module's own `__main__` block does is only one of its uses."""
        return not self._modules.is_loose(script) and Path(script).name != "__main__.py"

    def _programs_of(self, group: list[str]) -> dict[str, list[Program]]:
        if group[0] not in self._programs:
            routes, scripts = self._upwards(group)
            members = set(group)
            loose = sorted(members.difference(_imported_by(scripts, self._groups.routes | routes)))
            programs = [
                _program([*loose, script], members | {script}, script, self._groups.routes | routes)._replace(
                    is_optional=script not in members
                )
                for script in scripts
            ]
            programs.append(
                _program(sorted(group), members, None, self._groups.routes)._replace(
                    is_fallback=not all(map(self._is_library_too, scripts))
                )
            )
            found = self._programs[group[0]] = {}
            for program in programs:
                for member in program.members:
                    found.setdefault(member, []).append(program)
        return self._programs[group[0]]

    def _upwards(self, group: list[str]) -> tuple[Routes, list[str]]:
        """The members and application modules that reach the group, and the scripts among them.

        A package's other modules call it as any user may, and `caller` actors stand for them.
        """
        modules, members = self._modules, set(group)
        routes: Routes = {}
        exports: dict[str, set[str]] = {}
        scripts, pending = set(), dict.fromkeys(sorted(group))
        while pending:
            path = next(iter(pending))
            del pending[path]
            if not (index := modules.index(path)):
                continue
            words = set[str]().union(*routes.get(path, {}).values())
            own = modules.seeded(index, seeds.TAKES_PART) if path in members else []
            items, names = reaching(index, words, own)
            if (path in members or modules.is_loose(path)) and self._is_script(index, items):
                scripts.add(path)
            for source in routes.get(path, ()):
                names |= modules.local_words(path, source, exports[source])[1]
            names |= index.queue_aliases if path in members else set()
            if not names <= exports.setdefault(path, set()):
                exports[path] |= names
                for user in modules.users(path):
                    if user not in members and user not in modules.applications:
                        continue
                    if taken := modules.local_words(user, path, exports[path])[0]:
                        routes.setdefault(user, {})[path] = taken
                        pending[user] = None
        return routes, sorted(scripts)

    def _is_script(self, index: Index, items: Iterable[Item]) -> bool:
        module, path = index.module, index.module.path
        actions = [item for item in items if isinstance(item, Chunk) and module.is_action(item)]
        is_runnable = self._modules.is_loose(path) or path.endswith("__main__.py")
        is_unguarded = bool(actions) and is_runnable and not self._modules.users(path)
        return is_unguarded or any(map(module.is_main_guard, actions))

    @cached_property
    def _of_scripts(self) -> dict[str, list[Program]]:
        found: dict[str, list[Program]] = {}
        for group in {group[0]: group for group in self._groups.of.values()}.values():
            for path, programs in self._programs_of(group).items():
                found.setdefault(path, []).extend(programs)
        return found

    def _visitor(self, index: Index) -> list[Program]:
        """A test, or a file that nothing can import, sees the project and has no say in its findings."""
        path, exports = index.module.path, self._groups.exports
        taken = {
            source: words
            for source in self._modules.imports(path) & exports.keys()
            if (words := self._modules.local_words(path, source, exports[source])[0])
        }
        return (
            [
                _program(
                    [path],
                    {path},
                    _script_of(index, not self._modules.is_loose(path)),
                    self._groups.routes | {path: taken},
                )
            ]
            if taken
            else []
        )


def alone(index: Index, is_packaged: bool) -> Program:
    path = index.module.path
    return Program(
        (path,), frozenset({path}), _script_of(index, is_packaged), (), bool(index.all_seeds & seeds.QUEUE)
    )


def _script_of(index: Index, is_packaged: bool) -> str | None:
    module = index.module
    if is_packaged and not module.may_have_main_guard:
        return None
    items, _ = reaching(index, (), [item for item in top_level(index) if index.seeds(item)])
    acts = module.is_main_guard if is_packaged else module.is_action
    return module.path if any(isinstance(item, Chunk) and acts(item) for item in items) else None


def _program(roots: list[str], members: Collection[str], script: str | None, routes: Routes) -> Program:
    modules = _imported_by(roots, routes)
    leads = tuple(
        (path, frozenset[str]().union(*routes[path].values())) for path in modules if path in routes
    )
    return Program(tuple(modules), frozenset(members).intersection(modules), script, leads, has_queues=True)


def _imported_by(roots: list[str], routes: Routes) -> list[str]:
    """The roots and all that they import, in the order in which importing them would finish."""
    order: list[str] = []
    seen: set[str] = set()
    stack = [("", iter(roots))]
    while stack:
        path = next((path for path in stack[-1][1] if path not in seen), None)
        if path is None:
            order.append(stack.pop()[0])
        else:
            seen.add(path)
            stack.append((path, iter(sorted(routes.get(path, ())))))
    return order[:-1]
