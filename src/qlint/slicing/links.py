"""Follows the names that lead to a queue from module to module, through the imports."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator

from qlint.project.importers import Importers
from qlint.slicing.index import Index
from qlint.syntax.nodes import Chunk, ClassDef, Item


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
        new.update(index.names_of(item))
        names.update(index.names_of(item))
    taken, uses = set(found), index.uses if is_direct else index.module.uses
    rest = [item for item in top_level(index) if item not in taken]
    rest = [item for item in rest if not is_direct or isinstance(item, Chunk | ClassDef)]
    while new:
        hits = {item: None for item in rest if not uses(item).names.isdisjoint(new)}
        rest = [item for item in rest if item not in hits] if hits else rest
        found += hits
        new = {name for item in hits for name in index.names_of(item)} - names
        names |= new
    return found, names


def local_words(
    importers: Importers, user: str, source: str, exported: Collection[str]
) -> tuple[set[str], set[str]]:
    """How `user` writes the names that `source` exports, and which of them it passes on by importing."""
    words, passed_on = set[str](), set[str]()
    for bound, member in importers.taken(user, source):
        if member is None:
            words.update(f".{name}" for name in exported)
            passed_on.update(exported if user.endswith("__init__.py") else ())
        else:
            names = exported if member == "*" else [bound] * (member in exported)
            words.update(names)
            passed_on.update(names)
    return words, passed_on


def definitions(
    importers: Importers, user: str, names: Collection[str], is_wanted: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """For the imported ones among `names`, the wanted module that defines each, and its name there."""
    pending = [(user, frozenset(names))]
    seen = set(pending)
    for path, words in pending:
        for binding in importers.bindings(path):
            source = (
                importers.source_of(path, binding) if binding.bound in words or binding.bound == "*" else None
            )
            if source is None:
                continue
            module, member = source
            if member is None:
                wanted = frozenset(word[1:] for word in names if word[0] == ".")
            else:
                wanted = words if member == "*" else frozenset({member})
            if is_wanted(module):
                yield from ((module, name) for name in wanted)
            if (module, wanted) not in seen:
                seen.add((module, wanted))
                pending.append((module, wanted))
