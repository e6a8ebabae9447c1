"""Decides from the text alone which functions can have to do with queues and workers."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from qlint.syntax.module import Module
from qlint.syntax.nodes import Chunk, ClassDef, FunctionDef, Item

# Each pattern starts with a literal, which makes the search many times faster.
_TAKES = [
    re.compile(pattern)
    for pattern in (
        r"\.get(?:_nowait|\(\s*(?:\)|(?:block|timeout)\s*=|True|False)|\s*[,)])",
        r"\.(?:task_done|qsize|(?:empty|full)\b(?!\([^)]))",
    )
]
_ACTS = [
    re.compile(pattern)
    for pattern in (
        r"Queue(?:\b|Handler|Listener)",
        r"\.(?:put(?:_nowait)?\b|join\(\s*(?:\)|timeout|\d)|queue\.\w)",
        r"Thread(?:Pool)?\s*[()]",
        r"Process\s*[()]",
        r"PoolExecutor\s*\(",
        r"Condition\(",
    )
]
# These matter only in a module that reads a queue.
_CONTROLS = re.compile(r"\.(?:set\(\)|cancel\(|shutdown\(|terminate\(|submit\()")
_RECEIVER = re.compile(
    r"\.(\w+)(?:\[[^\]\n]*\])?\.(?:put|get_nowait|get\(\)|task_done|qsize|empty\(|join\(\))"
)
_ASSIGNED = re.compile(r"[ \t]*(?:(self\.|cls\.)?(\w+)(?:\[[^\]\n]*\])?(?:[ \t]*:[^=\n]+)?[ \t]*=[^=])")
_COLLECTED = re.compile(r"[ \t]*(self\.)(\w+)\.(?:append|add)\(")
_CONDITION = re.compile(r"(?:while\b([^\n]*)|if\b([^\n]*)\n\s*(?:break|return)\b)")
_ATTRIBUTE = re.compile(r"(?:\.|\bnot |^ )(\w+)")
_ROUNDS = 6
# Too common to show, when called on an unknown object, that a method of this module is meant.
_COMMON = frozenset(
    "get run start stop close join add append update read write send flush clear wait set pop items"
    " keys values reset cancel submit remove copy load process execute connect open".split()
)


class Relevance:
    """An item is hot if it touches a queue or worker, or names something that does."""

    def __init__(self, module: Module, imported: frozenset[str] = frozenset()) -> None:
        self._code = module.code
        self._owners: dict[Item, ClassDef] = {}
        self._leaves = list(self._flatten(module.items, None))
        self._starts = [leaf.start for leaf in self._leaves]
        self.hot: set[Item] = set()
        self.names: set[str] = set()  # of hot functions, classes, globals and attributes
        self._pending: list[tuple[str, bool]] = [(name, False) for name in sorted(imported)]
        self._seed()
        for _ in range(_ROUNDS):
            pending, self._pending = self._pending, []
            for name, needs_self in pending:
                self._follow(name, needs_self)

    def _flatten(self, items: Sequence[Item], owner: ClassDef | None) -> Iterator[Item]:
        for item in items:
            if owner:
                self._owners[item] = owner
            yield item
            if isinstance(item, ClassDef):
                yield from self._flatten(item.members, item)

    def _seed(self) -> None:
        code = self._code
        readers = {self._mark(match.start()) for pattern in _TAKES for match in pattern.finditer(code)}
        for pattern in _ACTS:
            for match in pattern.finditer(code):
                self._mark(match.start(), binds=match[0][0] != ".")
        for item in [item for item in self._leaves if item in self.hot]:
            for name in _RECEIVER.findall(code, item.start, item.end):
                self._add(name)
        if readers - {None}:
            for match in _CONTROLS.finditer(code):
                self._mark(match.start())
        flags = {name for item in readers if item for name in self._flags(item)}
        for name in flags - {"self", "True"}:
            for match in re.finditer(
                rf"{name}[ \t]*=[ \t]*(?:True|False|None|[01]\b|[\w.]+\.[A-Z_]+\n)", code
            ):
                self._mark(match.start())

    def _flags(self, reader: Item) -> Iterator[str]:
        for tests in _CONDITION.findall(self._code, reader.start, reader.end):
            yield from _ATTRIBUTE.findall("".join(tests))

    def _follow(self, name: str, needs_self: bool) -> None:
        code = self._code
        start = code.find(name)
        while start >= 0:
            end = start + len(name)
            is_word = (
                not (code[start - 1 : start] + "a").isidentifier() and not f"a{code[end]}".isidentifier()
            )
            is_mine = not needs_self or code.endswith(("self.", "cls.", "super()."), 0, start)
            if is_word and is_mine and not code.endswith(("def ", "class "), 0, start):
                self._mark(start, binds=code[end] == "(")
            start = code.find(name, end)

    def _mark(self, offset: int, binds: bool = False) -> Item | None:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return None
        item = self._leaves[index]
        line = self._code.rfind("\n", 0, offset) + 1
        if isinstance(item, Chunk) and self._is_import(item, line):
            return None
        target = binds and (_ASSIGNED.match(self._code, line) or _COLLECTED.match(self._code, line))
        if target and (target[1] or isinstance(item, Chunk)):
            self._add(target[2])
        marked: Item | None = item
        while marked and marked not in self.hot:
            self.hot.add(marked)
            is_method = isinstance(marked, FunctionDef) and marked in self._owners
            if marked.name and not marked.name.endswith("__"):
                self._add(marked.name, is_method and marked.name in _COMMON)
            marked = self._owners.get(marked)
        return item

    def _is_import(self, chunk: Chunk, line: int) -> bool:
        code, keywords = self._code, ("import ", "from ")
        return code.startswith(keywords, chunk.start) or code[line : line + 80].lstrip().startswith(keywords)

    def _add(self, name: str, needs_self: bool = False) -> None:
        if name not in self.names and not name.isdigit():
            self.names.add(name)
            self._pending.append((name, needs_self))


def relevance(module: Module, imported: frozenset[str] = frozenset()) -> Relevance:
    found: Relevance | None = module.facts.get(("relevance", imported))
    if found is None:
        found = module.facts["relevance", imported] = Relevance(module, imported)
    return found


def touches_queues(module: Module, item: Item) -> bool:
    """For nested functions, which have no entry of their own."""
    return any(pattern.search(module.code, item.start, item.end) for pattern in (*_TAKES, *_ACTS))


def words(module: Module, item: Item) -> frozenset[str]:
    found: frozenset[str] | None = module.facts.get(item)
    if found is None:
        found = module.facts[item] = frozenset(re.findall(r"\w+", module.code[item.start : item.end]))
    return found


def line_count(module: Module, item: Item) -> int:
    """Lines of code, where a docstring counts as one."""
    if item.end - item.start > 20_000:
        return 500
    return sum(1 for line in module.code[item.start : item.end].split("\n") if line.strip())
