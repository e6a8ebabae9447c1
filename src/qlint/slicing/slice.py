"""The functions of a program from which a queue, lock, event, future or worker is reachable.

It starts from the seeds and takes in whatever names something in it. Interpreting adds the attributes that
turn out to hold such an object, and the flags that a waiting loop turns out to test.
"""

from __future__ import annotations

from collections.abc import Iterable

from qlint.slicing import seeds
from qlint.slicing.index import Index
from qlint.slicing.programs import Program
from qlint.syntax.nodes import ClassDef, FunctionDef, Item


class Slice:
    def __init__(self, program: Program, *, is_everything: bool = False) -> None:
        self._leads, self.is_everything = dict(program.leads), is_everything
        # Where there is no queue, a `get()` or `put()` is on something else.
        self._wanted = seeds.ANYTHING if program.has_queues else seeds.ANYTHING & ~seeds.QUEUE_CALL
        self._modules = frozenset(program.modules)
        self._items: set[Item] = set()
        self._words: dict[Index, set[str]] = {}  # for each module so far, the global names that lead in
        self._recalled: set[Item] = set()
        self._methods: set[str] = set()
        self._holders: set[str] = set()
        self._flags: set[str] = set()

    def has(self, index: Index, item: Item) -> bool:
        if self.is_everything:
            return True
        words = self._words_of(index)
        if item in index.owners:
            return item in self._items
        if item in self._recalled:
            return True
        uses = index.module.uses(item)
        return bool(index.seeds(item) & self._wanted) or not (
            uses.names.isdisjoint(words)
            and uses.names.isdisjoint(self._holders)
            and not any(f".{name}" in uses.names and uses.reads_own(f".{name}") for name in self._methods)
        )

    def leads_in(self, index: Index, first: str, *rest: str) -> bool:
        """Whether a dotted name can stand for something in the slice."""
        return self.is_everything or not self._words_of(index).isdisjoint(
            (first, *(f".{name}" for name in rest))
        )

    def covers(self, path: str) -> bool:
        """Whether a module is one of the program's."""
        return self.is_everything or path in self._modules

    def recall(self, items: Iterable[Item]) -> bool:
        """Hold on to items that joined too late to be entered. False if none is new."""
        before = len(self._recalled)
        self._recalled.update(items)
        return len(self._recalled) > before

    def add_holder(self, word: str, index: Index | None = None) -> None:
        """An attribute of any object, or a global of one module, holds something concurrent."""
        known = self._words_of(index) if index else self._holders
        if word not in known and not self.is_everything:
            known.add(word)
            for each in [index] if index else list(self._words):
                self._grow(each, each.mentioning(word))

    def add_flag(self, word: str) -> None:
        """Whoever sets this attribute or global can end a wait."""
        if word not in self._flags and not self.is_everything:
            self._flags.add(word)
            for index in list(self._words):
                self._grow(index, _writers(index, word))

    def _words_of(self, index: Index) -> set[str]:
        if index not in self._words:
            words = self._words[index] = set(self._leads.get(index.module.path, ()))
            found = [item for item in index.owners if self._is_seed(index, item)] if index.all_seeds else []
            found += (item for word in (*words, *self._holders) for item in index.mentioning(word))
            found += (item for name in self._methods for item in index.callers(name))
            found += (item for word in self._flags for item in _writers(index, word))
            self._grow(index, found)
        return self._words[index]

    def _is_seed(self, index: Index, item: Item) -> bool:
        return bool(index.seeds(item) & self._wanted)

    def _grow(self, index: Index, items: Iterable[Item]) -> None:
        pending = [(index, item) for item in items]
        for home, item in pending:
            if item in self._items:
                continue
            self._items.add(item)
            pending += ((home, other) for other in home.leading_to(item))
            if not home.owners[item]:
                self._words[home].update(home.names_of(item))
            elif isinstance(item, FunctionDef) and item.name not in self._methods and item.name != "__init__":
                # A base class or a subclass in another module may call it.
                self._methods.add(item.name)
                pending += ((other, caller) for other in self._words for caller in other.callers(item.name))


def _writers(index: Index, word: str) -> list[Item]:
    """A constructor only gives a flag its first value."""
    return [
        item
        for item in index.mentioning(word)
        if not isinstance(item, ClassDef) and item.name != "__init__" and word in index.uses(item).writes
    ]
