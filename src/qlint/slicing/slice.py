"""The functions of a program from which a queue, lock, event, future or worker is reachable.

It starts from the seeds and takes in whatever names something in it. Interpreting adds the attributes that
turn out to hold such an object, and the flags that a waiting loop turns out to test.

In a package nearly everything reaches some lock or worker, and any function may be called first. So there a
function that only has to do with those is a leaf: it is in the slice, and brings no callers with it. Its
callers in its own module are *near*, and matter only to a worker, or to whoever holds a lock.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from qlint.library import rows
from qlint.slicing import seeds
from qlint.slicing.index import Index
from qlint.slicing.programs import Program
from qlint.syntax.nodes import Chunk, ClassDef, FunctionDef, Item

_FUTURES = (".create_future", ".Future", "Future", ".set_result")
_WAITS = ("await", ".acquire", ".release", ".result", ".join", ".cancel", ".submit", ".map")
_HANDSHAKE = frozenset({".start", ".wait"})  # the worker may be of a class that is defined anywhere

# Python calls these without their being named.
_IMPLIED = rows.words(
    "__len__ __bool__ __contains__ __iter__ __getitem__ __setitem__ __delitem__ __str__ __repr__"
)


class Slice:
    def __init__(
        self, program: Program, is_packaged: Callable[[str], bool], *, is_everything: bool = False
    ) -> None:
        self._leads, self._is_packaged, self.is_everything = dict(program.leads), is_packaged, is_everything
        # Where there is no queue, a `get()` or `put()` is on something else.
        self._wanted = seeds.ANYTHING if program.has_queues else seeds.ANYTHING & ~seeds.QUEUE_CALL
        self._has_queues = program.has_queues
        self._members, self._modules = program.members, set(program.modules)
        self._items: set[Item] = set()
        self._known: set[Item] = set()  # those found to be in it, which only grows
        self._recalled: set[Item] = set()
        self._words: dict[Index, set[str]] = {}  # for each module so far, the global names that lead in
        self._methods: set[str] = set()
        self._holders: set[str] = set()  # the attributes from which a queue or a thread is reachable
        self._held: set[str] = set()  # those that hold something concurrent themselves
        self._flags: set[str] = set()
        self._stoppers: set[Item] = set()  # the callers of what sets a stop flag
        self._stop_flags: set[tuple[Index | None, str]] = set()
        self._near: dict[Index, set[Item]] = {}

    def has(self, index: Index, item: Item) -> bool:
        if item in self._known:
            return True
        if self.leads_on(index, item) or self._is_leaf(index, item) or self._borrows(index, item):
            self._known.add(item)
        return item in self._known

    def leads_on(self, index: Index, item: Item) -> bool:
        """Whether it is in the slice with all that reaches it."""
        if self.is_everything or item in self._recalled:
            return True
        if item in self._items:
            return True
        if index.module.path not in self._modules:
            return False
        words = self._words_of(index)
        if item in index.owners:
            return item in self._items
        uses = index.module.uses(item)
        own = (f".{name}" for name in uses.attributes & self._methods)
        is_named = not (uses.names.isdisjoint(words) and uses.names.isdisjoint(self._holders))
        return self._is_seed(index, item) or is_named or any(map(uses.reads_own, own))

    def _is_leaf(self, index: Index, item: Item) -> bool:
        path = index.module.path
        if path not in self._modules:
            return False
        if path in self._members and (index.seeds(item) & self._wanted or item in index.self_joiners):
            return True
        uses = index.module.uses(item)
        is_flag_set = not uses.names.isdisjoint(self._flags) and not self._flags.isdisjoint(uses.writes)
        return (is_flag_set and item.name != "__init__") or not uses.names.isdisjoint(self._held)

    def takes_part(self, index: Index, item: Item) -> bool:
        """Whether it does something concurrent itself, or calls what uses a queue or steers a worker."""
        if isinstance(item, ClassDef) and not index.uses(item).names.isdisjoint(self._words_of(index)):
            return True
        path = index.module.path
        is_caller = item in self._stoppers or (
            path in self._members
            and (item in index.direct_callers or index.lends_own_object(item, self._leads.get(path, ())))
        )
        return is_caller or self._is_leaf(index, item)

    def is_root(self, index: Index, item: Item) -> bool:
        """Whether a call from unread code can show anything.

        A package may be called from anywhere, so a function that only passes a call on adds nothing.
        """
        if self._runs_on_import(index, item) or self._borrows(index, item):
            return True
        if not self.has(index, item):
            return False
        if not self._is_packaged(index.module.path) or item not in index.owners:
            return True
        if self._has_queues or self.leads_on(index, item):
            return not item.name or self.takes_part(index, item)
        if isinstance(item, ClassDef):
            return any(self.is_root(index, member) for member in item.members)
        return self._may_keep_someone_waiting(index, item)

    def _runs_on_import(self, index: Index, item: Item) -> bool:
        """Whether it is top-level code that calls a leaf, or what is near one."""
        if not isinstance(item, Chunk) or index.owners.get(item) or index.module.is_main_guard(item):
            return False
        return any(self.is_near(index, known) for known in index.named_by(item))

    def _borrows(self, index: Index, item: Item) -> bool:
        """Whether it calls a leaf that takes something and keeps it, and another that gives it back."""
        if not isinstance(item, FunctionDef) or not self.is_near(index, item):
            return False
        leaves = (known for known in index.named_by(item) if self._is_leaf(index, known))
        return set(map(index.half_of_a_loan, leaves)) >= {".acquire", ".release"}

    def _may_keep_someone_waiting(self, index: Index, leaf: Item) -> bool:
        """Making a lock shows nothing, and neither does a block that holds one and comes to no other."""
        names = index.uses(leaf).names
        if index.seeds(leaf) & (seeds.WORKER | seeds.TASK) or not names.isdisjoint(_FUTURES):
            return True
        held = names & self._held
        if leaf in index.self_joiners or (names >= _HANDSHAKE and (held or index.seeds(leaf) & seeds.SIGNAL)):
            return True
        if not held or not leaf.name or leaf.name == "__init__":
            return False
        if index.seeds(leaf) & seeds.SIGNAL and self._makes_it_for_a_root(index, leaf, held):
            return True
        near, owner = self._near_in(index), index.owners[leaf]
        siblings = owner.members if isinstance(owner, ClassDef) else ()
        return (
            len(held) > 1
            or not names.isdisjoint(_WAITS)
            or any(item in near for item in index.named_by(leaf) if item is not leaf)
            or (owner is not None and leaf in index.callers(leaf.name))
            or any(item in near for item in siblings if item.name in _IMPLIED and item is not leaf)
        )

    def _makes_it_for_a_root(self, index: Index, leaf: Item, held: frozenset[str]) -> bool:
        """A lock that `start()` makes is missing from the other methods unless that is called."""
        users = (
            user for word in held.intersection(index.uses(leaf).writes) for user in index.mentioning(word)
        )
        plain = (u for u in users if isinstance(u, FunctionDef) and not index.seeds(u) & seeds.SIGNAL)
        return any(self._may_keep_someone_waiting(index, user) for user in plain)

    def is_near(self, index: Index, item: Item) -> bool:
        return index.module.path in self._members and item in self._near_in(index)

    def _near_in(self, index: Index) -> set[Item]:
        if index not in self._near:
            found = [
                item for item in index.owners if isinstance(item, FunctionDef) and self._is_leaf(index, item)
            ]
            near = self._near[index] = set(found)
            for item in found:
                new = [c for c in index.leading_to(item) if isinstance(c, FunctionDef) and c not in near]
                near.update(new)
                found += new
        return self._near[index]

    def foresee(self, index: Index) -> None:
        """Take in the attributes and globals that a member plainly keeps something concurrent in."""
        self._held.update(index.keepers, index.gateways if index.all_seeds & seeds.SIGNAL else ())

    def leads_in(self, index: Index, first: str, *rest: str) -> bool:
        """Whether a dotted name can stand for something in the slice."""
        words = (first, *(f".{name}" for name in rest))
        return self.is_everything or not self._words_of(index).isdisjoint(words)

    def covers(self, path: str) -> bool:
        return self.is_everything or path in self._modules

    def is_flag(self, word: str) -> bool:
        return word in self._flags

    def extend_to(self, path: str) -> None:
        """Take in a module that has been handed something of the program's."""
        self._modules.add(path)

    def recall(self, items: Iterable[Item]) -> bool:
        """Hold on to items that joined too late to be entered. False if none is new."""
        before = len(self._recalled)
        self._recalled.update(items)
        return len(self._recalled) > before

    def add_holder(self, word: str, index: Index | None, *, is_direct: bool, is_leaf: bool) -> None:
        """An attribute of any object, or a global of one module, holds something of the slice."""
        if is_direct and word not in self._held:
            self._held.add(word)
            self._near.clear()
        known = self._words_of(index) if index else self._holders
        if word not in known and not is_leaf and not self.is_everything:
            known.add(word)
            for each in [index] if index else list(self._words):
                self._grow(each, each.mentioning(word))

    def add_flag(self, word: str, consumer: Index | None) -> None:
        """Whoever sets this attribute or global can end a wait. `consumer` is its module, if in a `get`."""
        if word not in self._flags or (consumer and (consumer, word) not in self._stop_flags):
            self._flags.add(word)
            self._stop_flags.add((consumer, word))
            if consumer:
                self._stoppers.update(*map(consumer.leading_to, self._writers(consumer, word)))
            for index in list(self._words):
                self._grow(index, self._writers(index, word))

    def _words_of(self, index: Index) -> set[str]:
        if index not in self._words:
            words = self._words[index] = set(self._leads.get(index.module.path, ()))
            found = [item for item in index.owners if self._is_seed(index, item)]
            found += (item for word in (*words, *self._holders) for item in index.mentioning(word))
            found += (item for name in self._methods for item in index.callers(name))
            found += (item for word in self._flags for item in self._writers(index, word))
            self._grow(index, found)
        return self._words[index]

    def _is_seed(self, index: Index, item: Item) -> bool:
        """Another module's queues and locks are its own affair."""
        path = index.module.path
        leaves = ~seeds.QUEUE if self._is_packaged(path) else 0
        return path in self._members and bool(index.seeds(item) & self._wanted & ~leaves)

    def _writers(self, index: Index, word: str) -> list[Item]:
        """A constructor only gives a flag its first value. Whoever stops a consumer must also wake it."""
        is_leaf = self._is_packaged(index.module.path) and (index, word) not in self._stop_flags
        items = () if is_leaf else index.mentioning(word)
        return [
            item
            for item in items
            if not isinstance(item, ClassDef) and item.name != "__init__" and word in index.uses(item).writes
        ]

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
