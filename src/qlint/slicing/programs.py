"""Sorts a project's modules into programs. Each is analysed once, whichever of its files is linted.

Modules that may share a queue form a group. A group is analysed once for each script that reaches it, so
that two scripts never mix, or once as a library if none does.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from qlint.project.importers import Importers
from qlint.slicing import seeds
from qlint.slicing.index import Index
from qlint.slicing.links import definitions, local_words, reaching, top_level
from qlint.syntax.nodes import Chunk, Item

# For each module, the words by which it reaches the group through each module that it imports.
Routes = dict[str, dict[str, set[str]]]


class Program(NamedTuple):
    modules: tuple[str, ...]  # those that others import come first
    members: frozenset[str]  # the modules that can hold a finding; the others only lead to them
    script: str | None
    leads: tuple[tuple[str, frozenset[str]], ...]  # for each module, the imported words that lead to a queue
    has_queues: bool


class Project:
    def __init__(
        self,
        home: str,
        importers: Importers,
        index: Callable[[str], Index | None],
        may_have: Callable[[str, int], bool],
        *,
        is_everything: bool = False,
    ) -> None:
        """`may_have` tells from a file's bytes whether it can have any of some seeds."""
        self._home, self._importers, self._index, self._may_have = home, importers, index, may_have
        self._is_everything = is_everything
        self._groups: dict[str, list[str]] = {}
        self._exports: dict[str, dict[str, str]] = {}  # by module and name: a member that it leads to
        self._routes: Routes = {}
        self._programs: dict[str, dict[str, list[Program]]] = {}  # by a group's first module, and by member
        self._calling: dict[str, set[str]] = {}
        self._paths = dict.fromkeys(importers.neighbourhood(home))
        for path in self._paths:
            if path not in self._groups and self._has(path, seeds.QUEUE):
                self._link(self._admit(path))

    def programs(self, path: str) -> list[Program]:
        if path in self._groups:
            return self._programs_of(self._groups[path]).get(path, [])
        index = self._index(path)
        if index is None or not self._has(path, seeds.TAKES_PART):
            return []
        if path in self._paths and self._is_script(index, top_level(index)):
            return self._far_scripts.get(path, [])
        return [] if path in self._paths else self._visitor(index)

    def _has(self, path: str, wanted: int) -> bool:
        index = self._index(path) if self._may_have(path, wanted) else None
        return index is not None and (self._is_everything or bool(index.all_seeds & wanted))

    def _seeded(self, index: Index, wanted: int) -> list[Item]:
        return [item for item in top_level(index) if self._is_everything or index.seeds(item) & wanted]

    # Groups.

    def _admit(self, path: str) -> list[str]:
        """Make it a member, and say so if it was none."""
        if path in self._groups:
            return []
        self._groups[path] = [path]
        return [path]

    def _merge(self, paths: Iterable[str]) -> None:
        largest, *others = sorted({id(g): g for g in map(self._groups.__getitem__, paths)}.values(), key=len)[
            ::-1
        ]
        for group in others:
            largest += group
            self._groups.update(dict.fromkeys(group, largest))

    def _link(self, members: list[str]) -> None:
        """Take in the modules that these members hand a queue to, and those that take one from them."""
        pending = dict.fromkeys(members)
        while pending:
            path = next(iter(pending))
            del pending[path]
            if index := self._index(path):
                before = set(self._exports.get(path, ()))
                pending.update(dict.fromkeys(self._visit(index)))
                if self._exports[path].keys() != before:
                    users = self._importers.of(path, self._home)
                    pending.update((user, None) for user in users if self._take(user, path))

    def _take(self, user: str, source: str) -> bool:
        words, _ = local_words(self._importers, user, source, self._exports[source])
        if words:
            self._routes.setdefault(user, {})[source] = words
        return bool(words)

    def _visit(self, index: Index) -> list[str]:
        """Work out what a module exports, and link it. Returns the new members, apart from itself."""
        path = index.module.path
        leads, exports = self._leads(index)
        items, names = reaching(index, leads, self._seeded(index, seeds.QUEUE))
        helpers = self._helpers(index, items)
        mentions = [index.module.uses(item).names for item in items]
        met = [{leads[word] for word in words if word in leads} for words in mentions]
        _, active = reaching(index, (), self._seeded(index, seeds.TAKES_PART))
        takes_part = any(index.seeds(item) & seeds.TAKES_PART for item in items) or not all(
            map(active.isdisjoint, mentions)
        )
        is_wiring = any(len(members) > 1 for members in met)
        new = []
        if path in self._groups or helpers or takes_part or is_wiring or self._is_everything:
            self._admit(path)
            new = [helper for helper in helpers if self._admit(helper)]
            self._merge([path, *helpers, *set[str]().union(*met)])
            exports.update(dict.fromkeys(names, path))
        self._exports[path] = exports
        return new

    def _leads(self, index: Index) -> tuple[dict[str, str], dict[str, str]]:
        """The words of a module that stand for something of a group, and those that it passes on."""
        path = index.module.path
        imported: dict[str, set[str]] = {}
        leads, exports = {}, {}
        for source in self._routes.get(path, ()):
            by_group: dict[str, set[str]] = {}
            for name, member in self._exports[source].items():
                by_group.setdefault(self._groups[member][0], set()).add(name)
            for group, names in by_group.items():
                words, passed_on = local_words(self._importers, path, source, names)
                imported.setdefault(group, set()).update(words)
                exports.update(dict.fromkeys(passed_on, group))
        for group, words in imported.items():
            _, aliases = reaching(index, words, is_direct=True)
            leads.update(dict.fromkeys(words | aliases, group))
            exports.update(dict.fromkeys(aliases, group))
        return leads, exports

    def _helpers(self, index: Index, items: Iterable[Item]) -> list[str]:
        """The modules with no queue of their own whose `get` or `put` these items can bring about."""
        path = index.module.path
        names = set[str]().union(*(index.module.uses(item).names for item in items))
        found: dict[str, None] = {}
        for module, name in definitions(self._importers, path, names, self._may_help):
            if module != path and name in self._calls_queues(module):
                found[module] = None
        return list(found)

    def _may_help(self, path: str) -> bool:
        return path in self._paths and self._may_have(path, seeds.QUEUE_CALL)

    def _calls_queues(self, path: str) -> set[str]:
        if path not in self._calling:
            index = self._index(path)
            self._calling[path] = (
                reaching(index, (), self._seeded(index, seeds.QUEUE_CALL))[1] if index else set()
            )
        return self._calling[path]

    # Programs.

    def _programs_of(self, group: list[str]) -> dict[str, list[Program]]:
        if group[0] not in self._programs:
            routes, scripts = self._upwards(group)
            closures = {script: _imported_by([script], routes) for script in scripts}
            loose = set(group).difference(*closures.values())
            found: dict[str, list[Program]] = {}
            for script in (*scripts,) or (None,):
                roots = [*sorted(loose), *filter(None, [script])]
                members = {path for path in _imported_by(roots, routes) if self._groups.get(path) is group}
                program = _program(roots, {*members, *filter(None, [script])}, script, routes)
                for member in program.members:
                    found.setdefault(member, []).append(program)
            self._programs[group[0]] = found
        return self._programs[group[0]]

    def _upwards(self, group: list[str]) -> tuple[Routes, list[str]]:
        """Every module that reaches the group, through any number of others, and the scripts among them."""
        routes: Routes = {}
        exports: dict[str, set[str]] = {}
        scripts, members = set(), set(group)
        pending = dict.fromkeys(sorted(group))
        while pending:
            path = next(iter(pending))
            del pending[path]
            if not (index := self._index(path)):
                continue
            words = set[str]().union(*routes.get(path, {}).values())
            own = self._seeded(index, seeds.QUEUE | seeds.QUEUE_CALL) if path in members else []
            items, names = reaching(index, words, own)
            if self._is_script(index, items):
                scripts.add(path)
            for source in routes.get(path, ()):
                names |= local_words(self._importers, path, source, exports[source])[1]
            if names != exports.get(path):
                exports[path] = names
                for user in self._importers.of(path, self._home):
                    if taken := local_words(self._importers, user, path, names)[0]:
                        routes.setdefault(user, {})[path] = taken
                        pending[user] = None
        return routes, sorted(scripts)

    def _is_script(self, index: Index, items: Iterable[Item]) -> bool:
        module = index.module
        actions = [item for item in items if isinstance(item, Chunk) and module.is_action(item)]
        return bool(actions) and (
            any(map(module.is_main_guard, actions)) or not self._importers.of(module.path, self._home)
        )

    @cached_property
    def _far_scripts(self) -> dict[str, list[Program]]:
        found: dict[str, list[Program]] = {}
        for group in {group[0]: group for group in self._groups.values()}.values():
            for path, programs in self._programs_of(group).items():
                found.setdefault(path, []).extend(programs)
        return found

    def _visitor(self, index: Index) -> list[Program]:
        """A test, or another file that nothing imports, sees the project and has no say in its findings."""
        path = index.module.path
        routes: Routes = {**self._routes, path: {}}
        for binding in self._importers.bindings(path):
            source, _ = self._importers.source_of(path, binding) or ("", None)
            if words := local_words(self._importers, path, source, self._exports.get(source, ()))[0]:
                routes[path][source] = words
        return [_program([path], {path}, script_of(index), routes)] if routes[path] else []


def alone(index: Index) -> Program:
    path = index.module.path
    return Program((path,), frozenset({path}), script_of(index), (), bool(index.all_seeds & seeds.QUEUE))


def script_of(index: Index) -> str | None:
    module = index.module
    items, _ = reaching(index, (), [item for item in top_level(index) if index.seeds(item)])
    return module.path if any(isinstance(item, Chunk) and module.is_action(item) for item in items) else None


def _program(roots: list[str], members: Collection[str], script: str | None, routes: Routes) -> Program:
    modules = _imported_by(roots, routes)
    leads = tuple(
        (path, frozenset[str]().union(*routes[path].values())) for path in modules if path in routes
    )
    return Program(tuple(modules), frozenset(members), script, leads, has_queues=True)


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
