"""Searches a module's masked code, item by item."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from qlint.syntax.mask import split_words
from qlint.syntax.module import Module
from qlint.syntax.nodes import Chunk, ClassDef, Item

# Parsing all of a module this short costs less than choosing what to leave out.
SMALL_MODULE = 6000
ASSIGNED = re.compile(r"[ \t]*(?:(self\.|cls\.)?(\w+)(?:\[[^\]\n]*\])?(?:[ \t]*:[^=\n]+)?[ \t]*=[^=])")
SPAWNS = re.compile(r"Thread\(|Process\(|Pool\w*\(|_task\(|ensure_future\(|gather\(|\.submit\(|_executor\(")
UPDATES = re.compile(r"[-+*]=|\.get\([^\n]*\) *\+|open\(| \+ 1|\.write_")
_IMPORT = re.compile(r"import (?:\([^)]*|[^\n]*)")
_RECEIVER = re.compile(r"(?:\b(\w+)\.|(\)\.|\]\.))?\b(\w+)(\[[^\]\n]*\])?$")
_TRAILING_FOR = re.compile(r"[^\n]*(?:\n[^\n]*){0,6}?\bfor\b[^\n:]*[\]\n]")


class Receiver:
    """What a method is called on: `owner.name`, or a bare `name`."""

    def __init__(self, match: re.Match[str]) -> None:
        self.owner, self.name, self.is_element = match[1] or match[2] or "", match[3], bool(match[4])
        self.text = match[0]


class Text:
    def __init__(self, module: Module) -> None:
        self.code = module.code
        self.is_small = len(self.code) < SMALL_MODULE
        self.owners: dict[Item, ClassDef] = {}
        self._items = list(self._flatten(module.items, None))
        self._starts = [item.start for item in self._items]

    def _flatten(self, items: Sequence[Item], owner: ClassDef | None) -> Iterator[Item]:
        for item in items:
            if owner:
                self.owners[item] = owner
            yield item
            if isinstance(item, ClassDef):
                yield from self._flatten(item.members, item)

    def find(self, pattern: re.Pattern[str]) -> list[int]:
        return [match.start() for match in pattern.finditer(self.code)]

    def mentions(self, name: str) -> Iterator[int]:
        """Where `name` stands as a whole word, other than in its own definition."""
        code, start = self.code, self.code.find(name)
        while start >= 0:
            end = start + len(name)
            is_word = not _is_in_word(code[start - 1 : start]) and not _is_in_word(code[end])
            if is_word and not code.endswith(("def ", "class "), 0, start):
                yield start
            start = code.find(name, end)

    def has_word(self, name: str) -> bool:
        return name in self.code and name in self._words

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(split_words(self.code))

    def item_at(self, offset: int) -> Item | None:
        """The innermost item, unless this is a part of an import."""
        index = bisect_right(self._starts, offset) - 1
        item = self._items[index] if index >= 0 else None
        if isinstance(item, Chunk):
            line = self.line_start(offset)
            heads = (self.code[item.start : item.start + 7], self.code[line : line + 80].lstrip())
            return None if any(head.startswith(("import ", "from ")) for head in heads) else item
        return item

    def around(self, offset: int) -> str:
        item = self.item_at(offset)
        return self.code[item.start : item.end] if item else ""

    def leading_to(self, offset: int) -> str:
        item = self.item_at(offset)
        return self.code[item.start : offset] if item else ""

    def line_start(self, offset: int) -> int:
        return self.code.rfind("\n", 0, offset) + 1

    def target(self, offset: int) -> re.Match[str] | None:
        """What the line assigns to: `self.` if it is an attribute, and the name."""
        return ASSIGNED.match(self.code, self.line_start(offset))

    def receiver(self, dot: int) -> Receiver | None:
        match = _RECEIVER.search(self.code, max(self.line_start(dot), dot - 80), dot)
        return Receiver(match) if match else None

    def is_in_for(self, offset: int) -> bool:
        """Whether a `for` statement or a comprehension repeats it."""
        is_comprehended = _TRAILING_FOR.match(self.code, offset, offset + 500)
        return bool(is_comprehended) or any(line.startswith("for ") for line in self.headers(offset))

    def headers(self, offset: int) -> Iterator[str]:
        """Its own line, and the first line of each block around it, from the inside out."""
        indent = 1000
        for line in reversed(self.leading_to(offset).split("\n")):
            stripped = line.lstrip()
            if stripped and len(line) - len(stripped) < indent:
                indent = len(line) - len(stripped)
                yield stripped

    def family(self, item: Item | None) -> ClassDef | None:
        """One class that stands for all those linked by inheritance to the class that `item` is in."""
        owner = self.owners.get(item) if item else None
        return self._families.get(owner, owner) if owner else None

    @cached_property
    def _families(self) -> dict[ClassDef, ClassDef]:
        families: dict[ClassDef, ClassDef] = {}
        named: dict[str, ClassDef] = {}
        for cls in (item for item in self._items if isinstance(item, ClassDef)):
            header = self.code[cls.start : cls.members[0].start if cls.members else cls.end]
            related = {families[named[word]] for word in re.findall(r"\w+", header) if word in named}
            if len(related) > 1:
                families = {key: cls if family in related else family for key, family in families.items()}
            families[cls], named[cls.name] = related.pop() if len(related) == 1 else cls, cls
        return families

    @cached_property
    def imports(self) -> str:
        """The lines of its import statements."""
        found = _IMPORT.finditer(self.code)
        return "\n".join(self.code[self.line_start(match.start()) : match.end()] for match in found)

    @cached_property
    def imported(self) -> frozenset[str]:
        """Every word that follows an `import`."""
        return frozenset(split_words(" ".join(_IMPORT.findall(self.imports))))


def _is_in_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def text_of(module: Module) -> Text:
    found: Text | None = module.facts.get(Text)
    if found is None:
        found = module.facts[Text] = Text(module)
    return found


def words(module: Module, item: Item) -> frozenset[str]:
    found: frozenset[str] | None = module.facts.get(item)
    if found is None:
        found = module.facts[item] = frozenset(split_words(module.code[item.start : item.end]))
    return found


def line_count(module: Module, item: Item) -> int:
    """Lines of code, where a docstring counts as one."""
    found: int | None = module.facts.get((item, "lines"))
    if found is None:
        lines = module.code[item.start : item.end].split("\n")
        found = module.facts[item, "lines"] = sum(1 for line in lines if line and not line.isspace())
    return found
