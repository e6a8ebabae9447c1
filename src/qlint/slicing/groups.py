"""Finds the modules of a project that may share a queue, so that they are analysed together."""

from __future__ import annotations

from collections.abc import Iterable

from qlint.slicing import seeds
from qlint.slicing.index import Index
from qlint.slicing.links import Neighbourhood, Routes, reaching, top_level
from qlint.syntax.nodes import ClassDef, FunctionDef, Item


class Groups:
    def __init__(self, modules: Neighbourhood) -> None:
        self._modules = modules
        self.of: dict[str, list[str]] = {}  # each member's group
        self.exports: dict[str, dict[str, str]] = {}  # by module and name: a member that it leads to
        self.routes: Routes = {}
        self._holders: dict[
            str, set[str]
        ] = {}  # each word that may hold a queue, with the modules that say so
        self._calling: dict[str, set[str]] = {}
        self._outfitters: dict[str, set[str]] = {}  # by module: the functions that give an object a queue
        self._outfitted: dict[str, set[str]] = {}  # by module: its words for those that it imports
        sources = [index for path in modules.paths if (index := modules.having(path, seeds.QUEUE))]
        for index in sources:
            self._admit(index.module.path)
            for word in index.queue_holders:
                self._holders.setdefault(word, set()).add(index.module.path)
            if index.outfitters:
                callers = reaching(index, (), index.outfitters)[0]
                self._outfitters[index.module.path] = {i.name for i in callers if isinstance(i, FunctionDef)}
        self._link([index.module.path for index in (*sources, *self._link_through_state(sources))])

    def _link_through_state(self, sources: list[Index]) -> list[Index]:
        """Merge the modules that keep a queue in an application's state with those that use it there."""
        keepers = {index.module.path for index in sources if index.shares_state}
        candidates = (
            self._modules.having(path, seeds.QUEUE | seeds.QUEUE_CALL) for path in self._modules.paths
        )
        users = []
        for index in filter(None, candidates) if keepers else ():
            words = index.module.uses().names & self._holders.keys() if index.shares_state else ()
            if homes := keepers.intersection(path for word in words for path in self._holders[word]):
                users += [index] * self._admit(index.module.path)
                self._merge([index.module.path, *homes])
        return users

    def _admit(self, path: str) -> bool:
        is_new = path not in self.of
        self.of.setdefault(path, [path])
        return is_new

    def _merge(self, paths: Iterable[str]) -> None:
        groups = {id(group): group for group in map(self.of.__getitem__, sorted(paths))}
        *others, largest = sorted(groups.values(), key=len)
        for group in others:
            largest += group
            self.of.update(dict.fromkeys(group, largest))

    def _link(self, sources: list[str]) -> None:
        modules, pending = self._modules, dict.fromkeys(sources)
        while pending:
            path = next(iter(pending))
            del pending[path]
            if index := modules.index(path):
                exports = self.exports.setdefault(path, {})
                known = len(exports)
                pending.update(dict.fromkeys(self._visit(index, exports)))
                for user in modules.users(path) if len(exports) > known else ():
                    if user not in modules.needed and path not in self.of:
                        continue
                    words = modules.local_words(user, path, exports)[0]
                    if path in self._outfitters:
                        outfitters = modules.local_words(user, path, self._outfitters[path])[0]
                        self._outfitted.setdefault(user, set()).update(outfitters)
                    is_needed = user in modules.needed or self._outfitted.get(user)
                    if words and (is_needed or not words.isdisjoint(self._holders)):
                        self.routes.setdefault(user, {})[path] = words
                        pending[user] = None

    def _visit(self, index: Index, exports: dict[str, str]) -> list[str]:
        """Link a module, and add to what it exports. Returns the new members that it brings along."""
        path = index.module.path
        leads, passed_on = self._leads(index)
        exports.update(passed_on)
        handed = self._handed_on(index, leads)
        takes_part = index.all_seeds & (seeds.QUEUE | seeds.QUEUE_CALL | seeds.WORKER)
        lent_to = self._lent_to(index)
        is_kept_apart = not (index.all_seeds & seeds.QUEUE or handed or self._modules.is_everything)
        if not (path in self.of or takes_part or handed or lent_to or self._modules.is_everything):
            return []
        items, names = reaching(index, leads, self._modules.seeded(index, seeds.QUEUE))
        helpers = self._helpers(index, items, handed, lent_to)
        shared = self._shared(index, items, leads, handed) | {leads[w] for w in lent_to.intersection(leads)}
        if path not in self.of and not helpers and not shared:
            return []
        self._admit(path)
        new = [helper for helper in helpers if self._admit(helper)]
        self._merge([path, *helpers, *shared])
        # The class that lends itself never names the queue, and `caller` actors stand for its users.
        if not (lent_to and is_kept_apart and not self._modules.is_loose(path)):
            exports.update(dict.fromkeys(names | index.queue_aliases, path))
        return new

    def _leads(self, index: Index) -> tuple[dict[str, str], dict[str, str]]:
        """The words of a module that stand for something of a group, and those that it passes on."""
        path = index.module.path
        imported: dict[str, set[str]] = {}
        leads, passed_on = {}, {}
        for source in self.routes.get(path, ()):
            by_group: dict[str, set[str]] = {}
            for name, member in self.exports[source].items():
                by_group.setdefault(self.of[member][0], set()).add(name)
            for group, names in by_group.items():
                words, again = self._modules.local_words(path, source, names)
                imported.setdefault(group, set()).update(words)
                passed_on.update(dict.fromkeys(again, group))
        for group, words in imported.items():
            _, aliases = reaching(index, words, is_direct=True)
            leads.update(dict.fromkeys(words | aliases, group))
            passed_on.update(dict.fromkeys(aliases, group))
        return leads, passed_on

    def _handed_on(self, index: Index, leads: dict[str, str]) -> list[str]:
        """The words that may hold a queue, and that a module passes on or returns somewhere."""
        uses = index.module.uses()
        held = filter(uses.hands_on, uses.names.intersection(self._holders))
        return [word for word in held if word in leads or word in index.queue_holders]

    def _lent_to(self, index: Index) -> set[str]:
        """Where another module gives an instance its queue: all that its methods may pass the instance to."""
        outfitters = self._outfitted.get(index.module.path)
        found: set[str] = set()
        for cls in top_level(index) if outfitters else ():
            methods = [
                p for p in _parts(cls)[1:] if isinstance(p, FunctionDef) and index.uses(p).hands_on_own
            ]
            names = set[str]().union(*(index.uses(method).names for method in methods))
            if not names.isdisjoint(outfitters or ()):
                found |= names
        return found

    def _shared(self, index: Index, items: list[Item], leads: dict[str, str], handed: list[str]) -> set[str]:
        """The groups whose queues or workers a module may have a hand in. Calling them is not enough."""
        found: set[str] = set()
        for item in items:
            named = {leads[word] for word in index.module.uses(item).names.intersection(leads)}
            for part in _parts(item) if named else ():
                uses = index.uses(part)
                direct = {leads[word] for word in uses.names.intersection(leads)}
                if self._modules.is_everything or (
                    index.seeds(part) & seeds.WORKER and not isinstance(part, ClassDef)
                ):
                    found |= direct
                elif direct and _hands_a_queue_on(index, part, handed):
                    found |= (
                        direct
                        if index.module.path in self.of or len(direct) > 1 or index.seeds(part)
                        else set()
                    )
                if index.seeds(part) & (seeds.QUEUE | seeds.QUEUE_CALL):
                    receivers = uses.receivers(seeds.QUEUE_CALLS).union(uses.writes)
                    homes = {id(self.of[path]) for word in receivers for path in self._holders.get(word, ())}
                    found.update(member for member in named if id(self.of[member]) in homes)
                    found.update(leads[word] for word in uses.receivers(seeds.QUEUE_CALLS) if word in leads)
        return found

    def _helpers(
        self, index: Index, items: Iterable[Item], handed: list[str], lent_to: set[str]
    ) -> list[str]:
        """The modules with no queue of their own that these items can hand one to."""
        path, names = index.module.path, set(lent_to)
        for part in (part for item in items for part in _parts(item)):
            is_subclass = isinstance(part, ClassDef) and index.seeds(part) & seeds.QUEUE
            if is_subclass or self._modules.is_everything or _hands_a_queue_on(index, part, handed):
                names |= index.uses(part).names
        defined = self._modules.definitions(path, names, seeds.QUEUE_CALL)
        return sorted(
            {module for module, name in defined if module != path and name in self._calls_queues(module)}
        )

    def _calls_queues(self, path: str) -> set[str]:
        if path not in self._calling:
            index = self._modules.index(path)
            self._calling[path] = (
                reaching(index, (), self._modules.seeded(index, seeds.QUEUE_CALL))[1] if index else set()
            )
        return self._calling[path]


def _hands_a_queue_on(index: Index, part: Item, handed: list[str]) -> bool:
    is_held = any(index.uses(part).hands_on(word) for word in handed)
    return is_held or (bool(index.queue_makers) and index.hands_on_new_queue(part))


def _parts(item: Item) -> list[Item]:
    return (
        [item, *(part for member in item.members for part in _parts(member))]
        if isinstance(item, ClassDef)
        else [item]
    )
