"""Finds the places in a module that make, fill, read or stop a queue."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from qlint.model.reading.text import SMALL_MODULE, SPAWNS, Text
from qlint.project.selection import STANDARD_MODULES
from qlint.syntax.module import Module
from qlint.syntax.nodes import Item

# Each pattern starts with a literal, which makes the search many times faster.
_TAKES = re.compile(
    r"\.(?:get(?:_nowait|\(\s*(?:\)|(?:block|blocking|timeout)\s*=|True|False)|\s*[,)])"
    r"|task_done|qsize|(?:empty|full)\(\))"
)
_GIVES = re.compile(r"\.(?:put(?:_nowait)?\b|join\(\)|queue\.(?:append|pop|clear|remove|extend|insert))")
_MAKES = re.compile(r"Queue(?:Handler)?[\[()]")
_CONTROLS = re.compile(r"\.(?:set\(\)|shutdown\()")
_ORDER_PREFIX = re.compile(r"(?:\.|(?<!\w))(?:Lifo|Priority|Simple|Joinable)?$")
_FROM_STANDARD = re.compile(rf"from {STANDARD_MODULES} import (\([^)]*|.*)")
_QUEUE_MODULE = re.compile(rf"{STANDARD_MODULES}|queues|mp|ctx|context|handlers")
_STANDARD_ALIAS = re.compile(rf"{STANDARD_MODULES}(?: import \w+)? as (\w+)")
_TESTED = re.compile(r"(?:while\b([^\n]*)|if\b([^\n]*)\n\s*(?:break|return)\b)")
_FLAG = re.compile(r"(?:\.|\bnot |^ )(\w+)(?![\w.(])")
_LONG_FUNCTION = 80


class QueueUses:
    def __init__(self, text: Text, makers: Sequence[str]) -> None:
        """`makers` names the project's own queue classes and factories."""
        self._text = text
        self.constructors = list(self._constructors(makers))
        self.queue_names = set(self._assigned_names())
        takes, gives = text.find(_TAKES), text.find(_GIVES)
        for dot in takes + gives * bool(self.constructors):
            receiver = text.receiver(dot)
            if receiver and receiver.owner and not self._is_ambiguous(dot):
                self.queue_names.add(receiver.name)
        self.takes = [dot for dot in takes if self._is_telling(dot)]
        self.gives = [dot for dot in gives if self._is_telling(dot)]

    def _constructors(self, makers: Sequence[str]) -> Iterator[int]:
        """A namesake that the project defines or imports is not one."""
        text, code = self._text, self._text.code
        listed = re.findall(
            r"(\w*Queue(?:Handler)?)\b(?: as (\w+))?", " ".join(_FROM_STANDARD.findall(text.imports))
        )
        for name in dict.fromkeys([*makers, *(alias or name for name, alias in listed)]):
            for start in text.mentions(name):
                is_annotation = code[start + len(name) :][:8].lstrip(" ")[:1] in "=|]:"
                if not is_annotation:
                    yield start
        for start in text.find(_MAKES):
            prefix = _ORDER_PREFIX.search(code[max(0, start - 10) : start])
            name = f"{prefix[0]}Queue" if prefix else ""
            is_unbound = name.isidentifier() and name not in text.imported and f"class {name}" not in code
            if is_unbound or (name.startswith(".") and not self._is_in_other_module(start - len(name) + 5)):
                yield start

    def _is_in_other_module(self, dot: int) -> bool:
        receiver = self._text.receiver(dot)
        if not receiver or receiver.owner or receiver.name not in self._text.imported:
            return False
        aliases = _STANDARD_ALIAS.findall(self._text.imports)
        return not _QUEUE_MODULE.fullmatch(receiver.name) and receiver.name not in aliases

    def _assigned_names(self) -> Iterator[str]:
        """The attributes and globals that a new queue is stored in."""
        for start in self.constructors:
            item, target = self._text.item_at(start), self._text.target(start)
            if item and target and (target[1] or not item.name):
                yield target[2]

    def _is_ambiguous(self, dot: int) -> bool:
        """Futures, context variables and threads have `get()` and `join()` too."""
        code = self._text.code
        return code.startswith((".get", ".join"), dot) and not code.startswith(".get_nowait", dot)

    def _is_telling(self, dot: int) -> bool:
        """A queue that arrives as an argument is followed anyway, so little is lost by saying no."""
        text, code = self._text, self._text.code
        if code.startswith((".put", ".queue"), dot) and not self.constructors:
            # Caches, streamers and HTTP clients have `put()`.
            return code.startswith(".put", dot) and text.around(dot).count("\n") < _LONG_FUNCTION
        if not self._is_ambiguous(dot):
            return True
        receiver, is_call = text.receiver(dot), code.startswith(".get(", dot)
        if not receiver:
            return is_call and text.is_small
        is_imported = (receiver.owner or receiver.name) in text.imported
        if receiver.name in self.queue_names or receiver.is_element or is_imported:
            return True
        line = code[text.line_start(dot) : dot]
        if not is_call:
            return code.startswith(".get", dot) and any(
                word in line for word in ("iter(", "thread(", "executor(")
            )
        before = text.leading_to(dot)
        is_inherited = receiver.owner == "self" and not re.search(rf"self\.{receiver.name}(?: =|:)", code)
        is_repeated = "while " in before or "range(" in before or line.endswith(f"await {receiver.text}")
        return text.is_small or is_inherited or is_repeated or "Queue" in before.partition(":\n")[0]

    def controls(self) -> Iterator[int]:
        """Where workers are started or told to stop, in code that need not name the queue."""
        text, code = self._text, self._text.code
        if (self.constructors or self.takes or self.gives) and len(code) < 2 * SMALL_MODULE:
            yield from text.find(SPAWNS)  # the target may be another module's
        loops = [reader for reader in dict.fromkeys(map(text.around, self.takes)) if "while " in reader]
        if loops:
            yield from text.find(_CONTROLS)
        tests = ("".join(test) for reader in loops for test in _TESTED.findall(reader))
        for name in sorted({name for test in tests for name in _FLAG.findall(test)} - {"self", "True"}):
            yield from text.find(re.compile(rf"{name}[ \t]*=[ \t]*(?:True|False|[01]\n|[\w.]+\.[A-Z_]+\n)"))


def touches_queues(module: Module, item: Item) -> bool:
    """For nested functions and classes, which are not items of the outline."""
    found: bool | None = module.facts.get((item, "touches"))
    if found is None:
        patterns = (_TAKES, _GIVES, _MAKES) if module.facts.get("has queues") else ()
        has_condition = module.code.find("Condition(", item.start, item.end) >= 0
        found = has_condition or any(
            pattern.search(module.code, item.start, item.end) for pattern in patterns
        )
        module.facts[item, "touches"] = found
    return found
