"""The lowered tree. Nodes hold offsets into their module's text, and nothing of libcst."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

Types = tuple[tuple[str, ...], ...]  # the dotted names that an annotation allows


class Node:
    __slots__ = ("end", "start")
    start: int
    end: int


class Expr(Node):
    __slots__ = ()


class Stmt(Node):
    __slots__ = ()


# The classes are written out because generating forty dataclasses costs more than linting a small file.


class Name(Expr):
    __slots__ = ("id",)

    def __init__(self, id: str) -> None:
        self.id = id


class Constant(Expr):
    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


class Attribute(Expr):
    __slots__ = ("name", "owner")

    def __init__(self, owner: Expr, name: str) -> None:
        self.owner, self.name = owner, name


class Subscript(Expr):
    __slots__ = ("index", "owner")

    def __init__(self, owner: Expr, index: Expr) -> None:
        self.owner, self.index = owner, index


class Call(Expr):
    __slots__ = ("args", "callee", "keywords")

    def __init__(self, callee: Expr, args: list[Expr], keywords: list[tuple[str | None, Expr]]) -> None:
        self.callee, self.args, self.keywords = callee, args, keywords


class Prefixed(Expr):
    """One operand after `*`, `await`, `yield`, `yield from` or `not`."""

    __slots__ = ("operand", "prefix")

    def __init__(self, prefix: str, operand: Expr) -> None:
        self.prefix, self.operand = prefix, operand


class Display(Expr):
    """Parts with no logic between them: a list, tuple, set, slice, f-string or unary operator."""

    __slots__ = ("kind", "parts")

    def __init__(self, kind: str, parts: list[Expr]) -> None:
        self.kind, self.parts = kind, parts


class Mapping(Expr):
    __slots__ = ("pairs",)

    def __init__(self, pairs: list[tuple[Expr | None, Expr]]) -> None:
        self.pairs = pairs


class Chain(Expr):
    """Operands joined left to right, so that a long chain is as shallow as a short one."""

    __slots__ = ("operands", "operators")

    def __init__(self, operands: list[Expr], operators: list[str]) -> None:
        self.operands, self.operators = operands, operators


class Arithmetic(Chain):
    __slots__ = ()


class Comparison(Chain):
    __slots__ = ()


class Logic(Chain):
    """All its operators are `and`, or all are `or`."""

    __slots__ = ()


class Conditional(Expr):
    __slots__ = ("otherwise", "test", "then")

    def __init__(self, test: Expr, then: Expr, otherwise: Expr) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise


class Walrus(Expr):
    __slots__ = ("target", "value")

    def __init__(self, target: Expr, value: Expr) -> None:
        self.target, self.value = target, value


class Clause(NamedTuple):
    target: Expr
    iterable: Expr
    tests: list[Expr]
    is_async: bool


class Comprehension(Expr):
    __slots__ = ("clauses", "element", "key", "kind")

    def __init__(self, kind: str, key: Expr | None, element: Expr, clauses: list[Clause]) -> None:
        self.kind, self.key, self.element, self.clauses = kind, key, element, clauses


class Lambda(Expr):
    __slots__ = ("function",)

    def __init__(self, function: FunctionDef) -> None:
        self.function = function


class Simple(Stmt):
    """A keyword and its operands: `return`, `raise`, `assert`, `del`, `break`, `continue`, `pass`.

    An expression statement has the keyword "", and a placeholder for real work has "...".
    """

    __slots__ = ("keyword", "operands")

    def __init__(self, keyword: str, operands: list[Expr]) -> None:
        self.keyword, self.operands = keyword, operands


class Assign(Stmt):
    __slots__ = ("annotation", "targets", "value")

    def __init__(self, targets: list[Expr], value: Expr | None, annotation: Types | None = None) -> None:
        self.targets, self.value, self.annotation = targets, value, annotation


class AugAssign(Stmt):
    __slots__ = ("operator", "target", "value")

    def __init__(self, target: Expr, operator: str, value: Expr) -> None:
        self.target, self.operator, self.value = target, operator, value


class Imported(NamedTuple):
    bound: str  # "*" for a star import
    module: str  # with leading dots when relative
    member: str | None


class Import(Stmt):
    __slots__ = ("names",)

    def __init__(self, names: list[Imported]) -> None:
        self.names = names


class If(Stmt):
    """`if` with all its `elif`s. A `match` is lowered to one as well."""

    __slots__ = ("branches", "otherwise")

    def __init__(self, branches: list[tuple[Expr, list[Stmt]]], otherwise: list[Stmt]) -> None:
        self.branches, self.otherwise = branches, otherwise


class While(Stmt):
    __slots__ = ("assigned", "body", "counters", "otherwise", "test")
    counters: set[str]  # the variables that its body steps up or down

    def __init__(self, test: Expr, body: list[Stmt], otherwise: list[Stmt], assigned: set[str]) -> None:
        self.test, self.body, self.otherwise, self.assigned = test, body, otherwise, assigned


class For(Stmt):
    __slots__ = ("assigned", "body", "clause", "otherwise")

    def __init__(self, clause: Clause, body: list[Stmt], otherwise: list[Stmt], assigned: set[str]) -> None:
        self.clause, self.body, self.otherwise, self.assigned = clause, body, otherwise, assigned


class Handler(NamedTuple):
    caught: Expr | None
    name: str | None
    body: list[Stmt]


class Try(Stmt):
    __slots__ = ("body", "cleanup", "handlers", "otherwise")

    def __init__(
        self, body: list[Stmt], handlers: list[Handler], otherwise: list[Stmt], cleanup: list[Stmt]
    ) -> None:
        self.body, self.handlers, self.otherwise, self.cleanup = body, handlers, otherwise, cleanup


class With(Stmt):
    __slots__ = ("body", "is_async", "items")

    def __init__(self, items: list[tuple[Expr, Expr | None]], body: list[Stmt], is_async: bool) -> None:
        self.items, self.body, self.is_async = items, body, is_async


class Parameter(NamedTuple):
    name: str
    kind: str  # "", "*", "**" or "keyword"
    default: Expr | None
    annotation: Types


class Code(NamedTuple):
    """What parsing adds to the outline of a function, class or statement."""

    body: list[Stmt]
    assigned: set[str]
    parameters: Sequence[Parameter] = ()
    decorators: Sequence[Expr] = ()
    bases: Sequence[Expr] = ()
    outer_names: Sequence[tuple[str, str]] = ()  # (name, "global" or "nonlocal")
    is_generator: bool = False
    title: Node | None = None  # a class's name in its header


class Item(Stmt):
    """A part of a module or class that is parsed only when its `code` is asked for."""

    __slots__ = ("_code", "name")

    def __init__(self, name: str, code: Code | Callable[[], Code]) -> None:
        self.name, self._code = name, code

    @property
    def code(self) -> Code:
        if not isinstance(self._code, Code):
            self._code = self._code()
        return self._code


class Chunk(Item):
    """One statement of a module or class that is not a definition."""

    __slots__ = ()


class FunctionDef(Item):
    __slots__ = ("decorator_names", "is_async")
    decorator_names: list[str]  # the last part of each: "setter" for `@size.setter`
    is_async: bool


class ClassDef(Item):
    __slots__ = ("members",)
    members: list[Item]


def are_alike(first: Node, second: Node) -> bool:
    """Whether two names, attributes or elements are written alike, brackets and spaces aside."""
    if isinstance(first, Name) and isinstance(second, Name):
        return first.id == second.id
    if isinstance(first, Constant) and isinstance(second, Constant):
        return first.value == second.value
    if isinstance(first, Attribute) and isinstance(second, Attribute):
        return first.name == second.name and are_alike(first.owner, second.owner)
    if isinstance(first, Subscript) and isinstance(second, Subscript):
        return are_alike(first.owner, second.owner) and are_alike(first.index, second.index)
    if isinstance(first, Call) and isinstance(second, Call):
        return _are_all_alike([first.callee, *first.args], [second.callee, *second.args])
    if isinstance(first, Chain) and isinstance(second, Chain):
        return first.operators == second.operators and _are_all_alike(first.operands, second.operands)
    if isinstance(first, Display) and isinstance(second, Display):
        return first.kind == second.kind and _are_all_alike(first.parts, second.parts)
    return False


def _are_all_alike(first: Sequence[Node], second: Sequence[Node]) -> bool:
    return len(first) == len(second) and all(map(are_alike, first, second))
