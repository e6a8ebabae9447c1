"""Decides from the text alone which functions can have to do with queues and workers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from qlint.model.reading.queue_uses import QueueUses
from qlint.model.reading.text import SMALL_MODULE, SPAWNS, text_of
from qlint.model.reading.worker_uses import worker_uses
from qlint.syntax.module import Module
from qlint.syntax.nodes import ClassDef, FunctionDef, Item

_KEPT = re.compile(r"self\.(\w+)(?:\.(?:append|add)\(|(?:\[[^\]\n]*\])?[ \t]*=[ \t]*)(\w+)")
_PASSES_MARKER = re.compile(r"\(\(?(?:None|lambda|[\w.]*[A-Z]{3})")
_TYPE_POSITION = re.compile(r"(?:\w: |-> |\w\[|\| |isinstance\([^\n]*)$")
_MAX_DISTANCE = 6
_MAX_ENTRY_DISTANCE = 2
_SHORT_CALLER = 15
# Too common to show, when called on an unknown object, that a method of this module is meant.
_COMMON = re.compile(
    r"get|put|run|start|stop|close|join|add|append|update|read|write|send|flush|clear|wait|set|pop|items"
    r"|keys|values|reset|cancel|submit|remove|copy|load|process|execute|connect|open"
)


class Relevance:
    """An item is hot if it touches a queue or worker, or names something that does.

    `hot` gives its distance: 0 where it touches one, 1 where it names such an item, and so on.
    """

    def __init__(self, module: Module, imported: frozenset[str] | None = None) -> None:
        """With `imported`, only what follows from those names is hot."""
        self.hot: dict[Item, int] = {}
        self.names: dict[str, int] = {}  # of hot functions, classes, globals and attributes
        self.queue_names: set[str] = set()  # those among them that stand for a queue
        self._text = text = text_of(module)
        self._is_user = imported is not None
        self._pending: list[tuple[str, bool, ClassDef | None]] = []
        self._added: set[tuple[str, ClassDef | None]] = set()
        self._mentions: dict[Item, set[str]] = {}
        self._hands_on: set[Item] = set()
        self._distance = 0
        if imported is not None:
            for name in sorted(imported):
                self._add(name, is_method=bool(_COMMON.fullmatch(name)))
            self._spread(_MAX_DISTANCE)
            return
        if module.facts.get("has queues"):
            self._seed_queues(module.facts.get("queue makers", ()))
        self._distance, self._pending = 0, []
        for offset, is_made_here, has_receiver in worker_uses(text):
            self._mark(offset, is_made_here)
            if has_receiver and (receiver := text.receiver(offset)):
                self._add(receiver.name)
        self._spread(2 if len(text.code) < 4 * SMALL_MODULE else 1)

    def adds_context(self, item: Item) -> bool:
        """Whether calling it from outside can show more than calling the hot function that it calls.

        It can if it starts something, hands a queue, worker or marker on, or puts two things in order.
        """
        code, distance = self._text.code, self.hot.get(item)
        if distance is None or isinstance(item, ClassDef) or not distance:
            return distance is not None and distance <= _MAX_ENTRY_DISTANCE
        if item.name == "run" or SPAWNS.search(code, item.start, item.end):
            return True
        if code.count("\n", item.start, item.end) <= _SHORT_CALLER:
            return distance <= _MAX_ENTRY_DISTANCE
        is_rich = item in self._hands_on or len(self._mentions.get(item, ())) > 1
        return distance == 1 and (is_rich or "PriorityQueue" in code)  # where every payload can be a finding

    def _seed_queues(self, makers: Sequence[str]) -> None:
        text = self._text
        uses = QueueUses(text, makers)
        self.queue_names = uses.queue_names
        for offset in uses.constructors:
            self._mark(offset, is_made_here=True)
        for dot in uses.takes + uses.gives:
            self._mark(dot)
            receiver = text.receiver(dot)
            if receiver and receiver.owner and (uses.takes or uses.constructors):
                self._add(
                    receiver.name, family=text.family(text.item_at(dot)) if receiver.owner == "self" else None
                )
        for offset in uses.controls():
            self._mark(offset)
        self._spread(_MAX_DISTANCE if uses.constructors or uses.queue_names or text.is_small else 1)

    def _spread(self, rounds: int) -> None:
        for _ in range(rounds):
            self._distance += 1
            pending, self._pending = self._pending, []
            for name, is_method, family in pending:
                for start in self._text.mentions(name):
                    if self._is_meant(name, start, is_method, family):
                        self._note_mention(name, start)

    def _is_meant(self, name: str, start: int, is_method: bool, family: ClassDef | None) -> bool:
        """Whether this word is the hot name, and is used rather than just named as a type."""
        text, code = self._text, self._text.code
        if code.endswith(("self.", "cls.", "super()."), 0, start):
            return family is None or text.family(text.item_at(start)) in (family, None)
        if (
            name[0].isupper()
            and code[start + len(name)] not in "(."
            and _TYPE_POSITION.search(code, max(0, start - 60), start)
        ):
            return False
        if not is_method or (text.is_small and not _COMMON.fullmatch(name)):
            return True
        if code[start - 1] != ".":
            return self._is_user or not _COMMON.fullmatch(name)
        receiver = text.receiver(start - 1)
        if receiver and (receiver.name in self.names or (self._is_user and receiver.name in text.imported)):
            return True
        return not _COMMON.fullmatch(name) and not (
            receiver
            and receiver.owner == "self"
            and name[0] != "_"
            and not self._is_user
            and self._is_made_here(receiver.name)
        )

    def _is_made_here(self, attribute: str) -> bool:
        """If so, and it is not hot, it holds something else that has a method of the same name."""
        return bool(re.search(rf"self\.{attribute}(?::[^=\n]+)? = [\w.]+\(", self._text.code))

    def _note_mention(self, name: str, start: int) -> None:
        code, end = self._text.code, start + len(name)
        is_called, is_class = code[end] == "(", name[0].isupper()
        if item := self._mark(start, is_made_here=is_called and (is_class or code[start - 1] != ".")):
            self._mentions.setdefault(item, set()).add(name)
            if not is_called or is_class or _PASSES_MARKER.match(code, end):
                self._hands_on.add(item)

    def _mark(self, offset: int, is_made_here: bool = False) -> Item | None:
        text = self._text
        item = marked = text.item_at(offset)
        if item and is_made_here:
            self._add_target(item, offset)
        while marked and marked not in self.hot:
            self.hot[marked] = self._distance
            if not isinstance(marked, ClassDef):
                for spawn in SPAWNS.finditer(text.code, marked.start, marked.end):
                    self._add_target(marked, spawn.start())
            if marked.name and not marked.name.endswith("__"):
                self._add(
                    marked.name,
                    isinstance(marked, FunctionDef) and marked in text.owners,
                    text.family(marked),
                )
            marked = text.owners.get(marked)
        return item

    def _add_target(self, item: Item, offset: int) -> None:
        """Whatever this line assigns to is hot, and so is the attribute that a local is then kept in."""
        code, target, line = self._text.code, self._text.target(offset), self._text.line_start(offset)
        if target and (target[1] or not item.name):
            self._add(target[2], family=self._text.family(item))
            return
        for kept in _KEPT.finditer(code, line, item.end):
            if kept[2] == target[2] if target else "\n" not in code[line : kept.start()]:
                self._add(kept[1], family=self._text.family(item))

    def _add(self, name: str, is_method: bool = False, family: ClassDef | None = None) -> None:
        if (name, family) not in self._added and (name, None) not in self._added and not name.isdigit():
            self._added.add((name, family))
            self.names.setdefault(name, self._distance)
            self._pending.append((name, is_method, family))


def relevance(module: Module, imported: frozenset[str] | None = None) -> Relevance:
    found: Relevance | None = module.facts.get((Relevance, imported))
    if found is None:
        found = module.facts[Relevance, imported] = Relevance(module, imported)
    return found
