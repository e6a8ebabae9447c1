"""For one module: what each item does with concurrency itself, and which items name which."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from qlint import library
from qlint.project.importers import Binding
from qlint.slicing.seeds import ONLY_QUEUE_CALLS, QUEUE, QUEUE_CALL, SIGNAL, WORKER, Vocabulary
from qlint.syntax.module import Module
from qlint.syntax.nodes import ClassDef, FunctionDef, Item
from qlint.syntax.uses import Uses

_WRITES_A_FILE = frozenset({"open", ".open", ".write_text", ".write_bytes"})


class Index:
    def __init__(self, module: Module, bindings: Sequence[Binding], own_rows: Mapping[str, str]) -> None:
        self.module, self._bindings, self._own_rows = module, bindings, own_rows
        self._seeds: dict[Item, int] = {}
        self._callers: dict[str, list[Item]] = {}

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._bindings, self.module.uses().names, self._own_rows)

    @cached_property
    def all_seeds(self) -> int:
        return self._vocabulary.seeds(self.module.uses())

    def seeds(self, item: Item) -> int:
        """What an item does itself. That of a class includes its members'."""
        if item not in self._seeds:
            self._seeds[item] = self.all_seeds and self._vocabulary.seeds(self.module.uses(item))
        return self._seeds[item]

    @cached_property
    def queue_aliases(self) -> set[str]:
        """The names that it imports a queue class under, for others to import in turn."""
        imported = (binding.bound for binding in self._bindings if binding.member)
        return {
            name
            for name in imported
            if self._vocabulary.makes_queue(name) and name not in self.module.uses().names
        }

    @cached_property
    def queue_makers(self) -> frozenset[str]:
        """The words by which it makes a queue."""
        return frozenset(
            filter(self._vocabulary.makes_queue, self.module.uses().names & self._vocabulary.words)
        )

    def hands_on_new_queue(self, item: Item) -> bool:
        """Whether it makes a queue, and passes that on or returns it."""
        uses = self.uses(item)
        makers = uses.names & self.queue_makers
        targets = uses.targets_of(makers)
        return bool(makers) and (not targets or any(map(uses.hands_on, targets)))

    @cached_property
    def queue_holders(self) -> set[str]:
        """The attributes and globals that a queue may be kept in."""
        uses = self.module.uses()
        made = set(uses.targets_of(self.queue_makers))
        found = {word for word in made if word[0] == "."}
        if made != found:
            found |= made & {name for item in self.module.outline or () for name in self.names_of(item)}
        found.update(word for word in uses.receivers(ONLY_QUEUE_CALLS) if word[0] == ".")
        return found | {f".{word}" for word in found if word[0] != "."}

    @cached_property
    def outfitters(self) -> list[Item]:
        """The functions outside classes that may store a new queue in an object that they are given."""
        return [
            item
            for item in self.module.outline or ()
            if isinstance(item, FunctionDef) and self.seeds(item) & QUEUE
            if any(word[0] == "." for word in self.uses(item).targets_of(self.queue_makers))
        ]

    def lends_own_object(self, item: Item, words: Collection[str]) -> bool:
        """Whether it is a method that may pass its own object to one of `words`."""
        is_method = isinstance(item, FunctionDef) and self.owners.get(item) is not None
        return is_method and not self.uses(item).names.isdisjoint(words) and self.uses(item).hands_on_own

    @cached_property
    def keepers(self) -> set[str]:
        """The attributes and globals that a new queue, worker, lock or the like is assigned to."""
        uses = self.module.uses()
        made = uses.targets_of(filter(self._vocabulary.makes, uses.names & self._vocabulary.words))
        names = {name for item in self.module.items if self.seeds(item) for name in self.names_of(item)}
        in_classes = {
            f".{word}"
            for item, owner in self.owners.items()
            if owner and not item.name and self.seeds(item)
            for word in self.names_of(item)
        }
        return {word for word in made if word[0] == "." or word in names} | in_classes

    @cached_property
    def gateways(self) -> set[str]:
        """The decorators, context managers and getters by which code takes a lock without naming it."""
        functions = [item for item in self.owners if isinstance(item, FunctionDef)]
        decorators = {name for item in functions for name in item.decorator_names}
        found = {
            name
            for name in decorators
            for item in (*self.defining(name), *self.defining(f".{name}"))
            if isinstance(item, FunctionDef) and self._takes_a_keeper(item)
        }
        for item in functions:
            is_manager = not library.MANAGERS.isdisjoint(item.decorator_names) and self._takes_a_keeper(item)
            if is_manager or self._gives_a_lock(item):
                found.add(f".{item.name}" if self.owners[item] else item.name)
        return found

    def _takes_a_keeper(self, item: Item) -> bool:
        names = self.uses(item).names
        return not names.isdisjoint(self.keepers) and not names.isdisjoint(("with", ".acquire"))

    def _gives_a_lock(self, item: Item) -> bool:
        """Whether it is a getter that makes one on first use, or a property that stands for one."""
        is_property = isinstance(item, FunctionDef) and not library.PROPERTIES.isdisjoint(
            item.decorator_names
        )
        is_maker = bool(self.seeds(item) & SIGNAL)
        if not (is_property or is_maker) or "return" not in (uses := self.uses(item)).names:
            return False
        return (is_property and is_maker) or any(map(uses.hands_on, uses.names & self.keepers))

    def named_by(self, item: Item) -> Iterator[Item]:
        """The functions, classes and methods whose names it uses."""
        return (known for word in self.uses(item).names for known in self.defining(word))

    def defining(self, word: str) -> Sequence[Item]:
        """The functions, classes and methods of this name."""
        return self._definitions.get(word, ())

    @cached_property
    def _definitions(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {}
        for item, owner in self.owners.items():
            found.setdefault(f".{item.name}" if owner else item.name, []).append(item)
        return found

    def constructs(self, item: Item) -> bool:
        """Whether it makes a queue or a worker."""
        return self._vocabulary.constructs(self.module.uses(item))

    @cached_property
    def self_joiners(self) -> set[Item]:
        """In each class of workers, the methods that join their own object, and its `run`."""
        found: set[Item] = set()
        for cls in self.owners if self.all_seeds & WORKER and ".join" in self.module.uses().names else ():
            if isinstance(cls, ClassDef) and self._vocabulary.seeds(self.uses(cls)) & WORKER:
                joiners = [item for item in self.callers("join") if self.owners[item] is cls]
                found.update(joiners, (item for item in cls.members if joiners and item.name == "run"))
        return found

    def half_of_a_loan(self, item: Item) -> str:
        """`.acquire` or `.release`, if it names the one without the other."""
        named = [word for word in (".acquire", ".release") if word in self.uses(item).names]
        return named[0] if len(named) == 1 else ""

    def defines(self, name: str) -> bool:
        return name in self._by_defined_name

    def is_seed(self, word: str) -> bool:
        return word in self._vocabulary.words

    def imports(self, package: str) -> bool:
        return any(binding.module.partition(".")[0] == package for binding in self._bindings)

    @cached_property
    def shares_state(self) -> bool:
        """Whether it may use an application's bag of attributes, which takes no import to reach."""
        names = self.module.uses().names
        return any(
            f".{attribute}" in names and any(map(self.imports, known.packages))
            for known in library.LIBRARIES
            for attribute in library.SHARED_ATTRIBUTES.keys() & known.methods.keys()
        )

    def may_rebind(self, word: str) -> bool:
        """Whether a global or an attribute is bound in more than one place, or by a computed name."""
        is_dynamic = not self.module.uses().names.isdisjoint(("setattr", "globals", ".__dict__"))
        return is_dynamic or sum(self.uses(item).writes.count(word) for item in self.mentioning(word)) > 1

    def uses(self, item: Item) -> Uses:
        """Those of a class are its header's."""
        return self.module.uses_of_header(item) if isinstance(item, ClassDef) else self.module.uses(item)

    def names_of(self, item: Item) -> Collection[str]:
        """The names that an item gives a meaning to."""
        return (item.name,) if item.name else [name for name in self.uses(item).writes if name[0] != "."]

    def ways_to(self, item: Item) -> Collection[str]:
        """Its names, and those of the module's tables in which a decorator may have entered it."""
        if not isinstance(item, FunctionDef) or not item.decorator_names or self.owners.get(item):
            return self.names_of(item)
        decorators = (known for name in item.decorator_names for known in self.defining(name))
        return {item.name}.union(*(self.uses(known).filled for known in decorators))

    @cached_property
    def owners(self) -> dict[Item, ClassDef | None]:
        """Every item outside a function, with the class that it is in."""
        return dict(_flattened(self.module.items, None))

    def mentioning(self, word: str) -> Sequence[Item]:
        """The items that name `word`."""
        if word not in self.module.uses().names:
            return ()
        if word in self._by_defined_name:
            return self._by_defined_name[word]
        return [item for item in self.owners if word in self.uses(item).names]

    def callers(self, method: str) -> list[Item]:
        """The methods that call this one on their own object."""
        word = f".{method}"
        if word not in self._callers:
            methods = (item for item in self.mentioning(word) if self.owners[item])
            self._callers[word] = [item for item in methods if self.uses(item).reads_own(word)]
        return self._callers[word]

    @cached_property
    def _by_defined_name(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {
            f".{item.name}" if owner else item.name: [] for item, owner in self.owners.items()
        }
        defined = frozenset(found)
        for item in self.owners:
            for word in self.uses(item).names & defined:
                found[word].append(item)
        return found

    def leading_to(self, item: Item) -> Iterator[Item]:
        """The items that reach this one in a single step."""
        owner = self.owners[item]
        if owner:
            yield owner
        for name in self.ways_to(item):
            yield from self.callers(name) if owner else self.mentioning(name)

    @cached_property
    def direct_callers(self) -> set[Item]:
        """The items that name a function which uses a queue or starts a worker."""
        wanted = QUEUE | WORKER | (QUEUE_CALL if self.all_seeds & QUEUE else 0)
        return {
            caller for item in self.owners if self.seeds(item) & wanted for caller in self.leading_to(item)
        }

    @cached_property
    def updaters(self) -> set[Item]:
        """The functions that reach an update of shared state, or a write to a file."""
        found = [
            item
            for item in self.owners
            if isinstance(item, FunctionDef)
            and (self.uses(item).updates or not self.uses(item).names.isdisjoint(_WRITES_A_FILE))
        ]
        seen = set[Item](found)
        for item in found:
            new = [
                other
                for other in self.leading_to(item)
                if other not in seen and isinstance(other, FunctionDef)
            ]
            seen.update(new)
            found += new
        return seen

    def binders(self, items: Sequence[Item], name: str) -> list[Item]:
        """The items of a module or class that bind `name`. Only those that might are parsed."""
        return [
            item for item in self._candidates(items).get(name, ()) if item.name or name in item.code.assigned
        ]

    def _candidates(self, items: Sequence[Item]) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] | None = self.module.memo.get(id(items))
        if found is None:
            found = self.module.memo[id(items)] = {}
            for item in items:
                for name in set(self.names_of(item)):
                    found.setdefault(name, []).append(item)
        return found


def _flattened(items: Iterable[Item], owner: ClassDef | None) -> Iterator[tuple[Item, ClassDef | None]]:
    for item in items:
        yield item, owner
        if isinstance(item, ClassDef):
            yield from _flattened(item.members, item)
