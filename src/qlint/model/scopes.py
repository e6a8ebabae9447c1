"""Where names live: one call of a function, a class body, or a module."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from qlint import library
from qlint.model.values import External, Function, Holder, Values
from qlint.slicing.index import Index
from qlint.syntax.module import Module
from qlint.syntax.nodes import Assign, Chunk, ClassDef, Expr, FunctionDef, Item, Name

if TYPE_CHECKING:
    from qlint.model.events import Event


class Frame(Holder):
    """`variables` holds what each name is at the point being interpreted; `fields`, what it ever is."""

    function: Function | None = None
    caller: Frame | None = None
    call: Event | None = None
    receiver: Values = ()
    depth = 0
    has_dead_branch = False  # one that this call's arguments, or other constants, rule out
    is_recursive = False  # it calls itself, and its events stand for those of the inner calls too
    has_ops = False  # it, or something that it calls, uses a queue, a worker or a lock
    on_yield: Callable[[Values], None] | None = None

    def __init__(self, namespace: Namespace, parent: Frame | None, born: int) -> None:
        super().__init__(born)
        self.namespace, self.parent = namespace, parent
        self.variables: dict[str, Values] = {}
        self.local_names: set[str] = set()
        self.outer_names: dict[str, str] = {}
        self.copies: dict[str, tuple[Expr, Event]] = {}  # the variables that hold what was read elsewhere

    def stack(self) -> Iterator[Frame]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


class Scope(Frame):
    """A module or class body. A statement in it is interpreted when a name that it binds is needed."""

    items: Sequence[Item]

    def __init__(self, namespace: Namespace, parent: Frame | None, load: Loader) -> None:
        super().__init__(namespace, parent, 0)
        self._load = load
        self._sought: set[Hashable] = set()
        self.executed: set[Item] = set()

    def stored(self, key: Hashable) -> Values:
        return self.own(key)

    def own(self, name: Hashable) -> Values:
        if name not in self._sought and isinstance(name, str) and name.isidentifier():
            self._sought.add(name)
            self._load(self, name)
        return self.fields.get(name, ())


Loader = Callable[[Scope, str], None]


class Namespace(Scope):
    is_script = False  # `__name__` is "__main__"
    is_packaged = is_test = is_imported = False
    is_member = False  # of the program, so that its uncalled functions are interpreted

    def __init__(self, path: str, index_of: Callable[[str], Index], load: Loader) -> None:
        super().__init__(self, None, load)
        self.path, self._index_of = path, index_of

    @property
    def is_loose_member(self) -> bool:
        """Whether it is a script of the program, or a module beside one."""
        return self.is_member and not self.is_packaged

    @cached_property
    def index(self) -> Index:
        return self._index_of(self.path)

    @cached_property
    def module(self) -> Module:
        return self.index.module

    @cached_property
    def items(self) -> Sequence[Item]:  # type: ignore[override]
        return self.module.items


class Class(Scope):
    bases: Values = ()
    decorators: Values = ()
    is_ordered_dataclass = False

    def __init__(self, node: ClassDef, parent: Frame, load: Loader) -> None:
        super().__init__(parent.namespace, parent, load)
        self.node, self.name, self.items = node, node.name, node.members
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
        for cls in self.lineage:
            if values := cls.own(key):
                return values
        return ()

    @property
    def is_record(self) -> bool:
        """Whether its constructor takes its annotated attributes, as a dataclass's does."""
        decorators = (atom for cls in self.lineage for atom in cls.decorators if isinstance(atom, External))
        return not library.RECORDS.isdisjoint((*self.foreign_bases, *(atom.name for atom in decorators)))

    @cached_property
    def setters(self) -> dict[str, Function]:
        methods = (item for item in self.items if isinstance(item, FunctionDef))
        return {item.name: Function(item, self) for item in methods if "setter" in item.decorator_names}

    @cached_property
    def record_fields(self) -> dict[str, tuple[Class, Assign]]:
        found = {}
        for cls in reversed(self.lineage):
            for chunk in (item for item in cls.items if isinstance(item, Chunk)):
                for statement in chunk.code.body:
                    if isinstance(statement, Assign) and statement.annotation is not None:
                        target = statement.targets[0]
                        found.update({target.id: (cls, statement)} if isinstance(target, Name) else {})
        return found
