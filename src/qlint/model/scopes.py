"""Where names live: one call of a function, a class body, or a module."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from qlint.model.values import External, Function, Holder, Values
from qlint.syntax.mask import STRING, split_words
from qlint.syntax.module import Module
from qlint.syntax.nodes import Chunk, ClassDef, Item, Node

if TYPE_CHECKING:
    from qlint.model.events import Actor


class Sources(Protocol):
    """What the model needs to know about the files around the one being linted."""

    def module(self, path: str) -> Module | None: ...
    def locate(self, importer: str, name: str) -> str | None: ...
    def submodule(self, package: str, name: str) -> str | None: ...
    def dotted_name(self, path: str) -> str: ...
    def is_selected(self, path: str) -> bool: ...
    def importers(self, path: str, names: frozenset[str]) -> Sequence[str]: ...


class Frame(Holder):
    """`variables` holds what each name is at the point being interpreted; `fields`, what it ever is."""

    function: Function | None = None
    caller: Frame | None = None
    call: Node | None = None
    receiver: Values = ()
    depth = 0
    cold_depth = 0  # calls in a row that were entered only because they are short
    on_yield: Callable[[Values], None] | None = None

    def __init__(self, namespace: Namespace, parent: Frame | None, born: int) -> None:
        super().__init__(born)
        self.namespace, self.parent = namespace, parent
        self.variables: dict[str, Values] = {}
        self.local_names: set[str] = set()
        self.outer_names: dict[str, str] = {}

    def stack(self) -> Iterator[Frame]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


class Scope(Frame):
    """A module or class body. A statement in it is interpreted when a name that it binds is needed."""

    items: Sequence[Item]
    module: Module

    def __init__(self, namespace: Namespace, parent: Frame | None, load: Loader) -> None:
        super().__init__(namespace, parent, 0)
        self._load = load
        self._sought: set[Hashable] = set()
        self.executed: set[Item] = set()

    def own(self, name: Hashable) -> Values:
        if name not in self._sought and isinstance(name, str) and name.isidentifier():
            self._sought.add(name)
            self._load(self, name)
        return self.fields.get(name, ())

    def stored(self, key: Hashable) -> Values:
        return self.own(key)


Loader = Callable[[Scope, str], None]


class Namespace(Scope):
    is_program = False  # `__name__` is "__main__"
    is_active = False  # its top level and its uncalled functions are interpreted
    is_involved: bool | None = None  # it shares a queue with the file being linted
    actor: Actor

    def __init__(self, path: str, sources: Sources, load: Loader) -> None:
        super().__init__(self, None, load)
        self.path, self.sources = path, sources

    @cached_property
    def module(self) -> Module:  # type: ignore[override]
        return self.sources.module(self.path) or Module(self.path, "")

    @cached_property
    def items(self) -> Sequence[Item]:  # type: ignore[override]
        return self.module.items


class Class(Scope):
    bases: Values = ()
    decorators: Values = ()
    is_ordered_dataclass = False

    def __init__(self, node: ClassDef, parent: Frame, load: Loader) -> None:
        super().__init__(parent.namespace, parent, load)
        self.node, self.name = node, node.name
        self.items, self.module = node.members, parent.namespace.module
        self.lineage: list[Class] = [self]  # in the order that attributes are looked up
        self.foreign_bases: list[str] = []  # "?" where even the name is not known

    def inherit(self, bases: Values) -> None:
        self.bases = bases
        for base in bases:
            if isinstance(base, Class) and self not in base.lineage:
                self.lineage = [cls for cls in self.lineage if cls not in base.lineage] + base.lineage
                self.foreign_bases += base.foreign_bases
            else:
                self.foreign_bases.append(base.name if isinstance(base, External) else "?")

    def stored(self, key: Hashable) -> Values:
        return next((values for cls in self.lineage if (values := cls.own(key))), ())


def binders(module: Module, items: Sequence[Item], name: str) -> list[Item]:
    """The items that bind `name`. Only those whose text looks as if it might are parsed."""
    index = module.facts.get(("binders", id(items)))
    if index is None:
        index = module.facts["binders", id(items)] = _binding_index(module, items)
    return [item for item in index.get(name, ()) if item.name or name in item.code.assigned]


_IMPORTED = re.compile(r"\bimport\b[ \t]*(?:\([^)]*|(?:[^\n\\]|\\\n)*)")
_TARGETS = re.compile(
    r"(?:^|[:;])[ \t]*+(?:[\w, \t()\[\]*]++(?:=(?!=)|:))++|\b(?:as|def|class)[ \t]+\w+|\bfor\b[\w, ()]+", re.M
)
_PLAIN_ASSIGNMENT = re.compile(r"\w+ ?[:=]")


def _binding_index(module: Module, items: Sequence[Item]) -> dict[str, list[Item]]:
    index: dict[str, list[Item]] = {}
    for item in items:
        names = {item.name}
        if isinstance(item, Chunk):
            code = module.code[item.start : item.end]
            if code.startswith(STRING):
                continue  # a docstring
            if "import" not in code and (plain := _PLAIN_ASSIGNMENT.match(code)) and code.count("=") == 1:
                code = plain[0] + " "
            places = _TARGETS.findall(code) + (_IMPORTED.findall(code) if "import" in code else [])
            names = set(split_words(" ".join(places))) | ({"*"} if "import *" in code else set())
        for name in names:
            index.setdefault(name, []).append(item)
    return index
