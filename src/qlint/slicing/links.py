"""Follows the names that lead to a queue from module to module, through the imports."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from qlint.project.importers import Importers
from qlint.slicing import seeds
from qlint.slicing.index import Index
from qlint.syntax.nodes import Chunk, ClassDef, Item

# For each module, the words by which it reaches a group through each module that it imports.
Routes = dict[str, dict[str, set[str]]]


class Neighbourhood:
    """The modules that can import each other."""

    def __init__(
        self,
        home: str,
        importers: Importers,
        index: Callable[[str], Index | None],
        may_have: Callable[[str, int], bool],
        *,
        is_everything: bool,
    ) -> None:
        """`may_have` tells from a file's bytes whether it can have any of some seeds."""
        self._home, self._importers, self._may_have = home, importers, may_have
        self.index, self.is_everything = index, is_everything
        self.paths = dict.fromkeys(importers.neighbourhood(home))

    def having(self, path: str, wanted: int) -> Index | None:
        index = self.index(path) if self._may_have(path, wanted) else None
        is_alias = index and wanted & seeds.QUEUE and index.queue_aliases and self.users(path)
        return index if index and (self.is_everything or index.all_seeds & wanted or is_alias) else None

    def seeded(self, index: Index, wanted: int) -> list[Item]:
        return [item for item in top_level(index) if self.is_everything or index.seeds(item) & wanted]

    def users(self, path: str) -> list[str]:
        return self._importers.of(path, self._home)

    def is_loose(self, path: str) -> bool:
        return not self._importers.is_packaged(path)

    @cached_property
    def applications(self) -> set[str]:
        """The modules outside packages, and all that they take names from."""
        return self._sources_of(filter(self.is_loose, self.paths))

    @cached_property
    def needed(self) -> set[str]:
        """The modules through which a name can reach concurrency code or an application."""
        return self.applications | self._sources_of(
            p for p in self.paths if self._may_have(p, seeds.TAKES_PART)
        )

    def _sources_of(self, users: Iterable[str]) -> set[str]:
        """A package's `__init__` imports much, so there only the names that are asked for are followed."""
        pending: list[tuple[str, str | None]] = [(path, None) for path in users]
        seen = set(pending)
        importers = self._importers
        for path, name in pending:
            for binding in importers.bindings(path) if name is None else importers.bindings_of(path, [name]):
                module, member = importers.source_of(path, binding) or (path, name)
                is_package = module.endswith("__init__.py")
                asked = ((name if member == "*" else member) or "") if is_package else None
                if (module, asked) not in seen and (is_package or member != "*" or name != ""):
                    seen.add((module, asked))
                    pending.append((module, asked))
        return {path for path, _ in seen}

    def imports(self, path: str) -> set[str]:
        sources = (self._importers.source_of(path, binding) for binding in self._importers.bindings(path))
        return {source[0] for source in sources if source}

    def local_words(self, user: str, source: str, exported: Collection[str]) -> tuple[set[str], set[str]]:
        """How `user` writes the names that `source` exports, and which of them it passes on by importing."""
        words, passed_on = set[str](), set[str]()
        for bound, member in self._importers.taken(user, source):
            if member is None:
                words.update(f".{name}" for name in exported)
                passed_on.update(exported if user.endswith("__init__.py") else ())
            else:
                names = exported if member == "*" else [bound] * (member in exported)
                words.update(names)
                passed_on.update(names)
        return words, passed_on

    def definitions(self, user: str, names: Collection[str], wanted: int) -> Iterator[tuple[str, str]]:
        """Where the imported `names` may be defined, if that module may have the `wanted` seeds."""
        attributes = frozenset(word[1:] for word in names if word[0] == ".")
        pending = [(user, frozenset(names))]
        seen = set(pending)
        for path, words in pending:
            for binding in self._importers.bindings_of(path, words):
                if not (source := self._importers.source_of(path, binding)):
                    continue
                module, member = source
                there = attributes if member is None else words if member == "*" else frozenset({member})
                if module in self.paths and self._may_have(module, wanted):
                    yield from ((module, name) for name in there)
                if (module, there) not in seen and (member or module.endswith("__init__.py")):
                    seen.add((module, there))
                    pending.append((module, there))


def top_level(index: Index) -> list[Item]:
    """A module that cannot be outlined counts as one statement, so that linking never parses."""
    module = index.module
    if module.outline is None and Chunk not in module.memo:
        whole = module.memo[Chunk] = Chunk("", lambda: module.items[0].code)
        whole.start, whole.end = 0, len(module.text)
    return [module.memo[Chunk]] if module.outline is None else module.outline


def reaching(
    index: Index, words: Collection[str], start: Iterable[Item] = (), *, is_direct: bool = False
) -> tuple[list[Item], set[str]]:
    """The top-level items that reach one of `words` or of `start`, and the names that they bind.

    With `is_direct`, only those that are another name for it: variables and subclasses.
    """
    found, names, new = list(start), set[str](), set(words)
    for item in found:
        new.update(index.ways_to(item))
        names.update(index.ways_to(item))
    taken, uses = set(found), index.uses if is_direct else index.module.uses
    rest = [item for item in top_level(index) if item not in taken]
    rest = [item for item in rest if not is_direct or isinstance(item, Chunk | ClassDef)]
    while new:
        hits = {item: None for item in rest if not uses(item).names.isdisjoint(new)}
        rest = [item for item in rest if item not in hits] if hits else rest
        found += hits
        new = {name for item in hits for name in index.ways_to(item)} - names
        names |= new
    return found, names
