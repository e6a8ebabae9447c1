"""Decides from the text alone which functions can have to do with queues and workers."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from qlint.project.selection import STANDARD_MODULES
from qlint.syntax.module import Module
from qlint.syntax.nodes import Chunk, ClassDef, FunctionDef, Item

# Each pattern starts with a literal, which makes the search many times faster.
_TAKES = re.compile(
    r"\.(?:get(?:_nowait|\(\s*(?:\)|(?:block|blocking|timeout)\s*=|True|False)|\s*[,)])"
    r"|task_done|qsize|(?:empty|full)\(\))"
)
_GIVES = re.compile(r"\.(?:put(?:_nowait)?\b|join\(\)|queue\.(?:append|pop|clear|remove|extend|insert))")
_MAKES = re.compile(r"Queue(?:Handler)?[\[()]")
_STANDARD = re.compile(r"(?:\.|(?<!\w))(?:Lifo|Priority|Simple|Joinable)?$")
_FROM_STANDARD = re.compile(rf"from {STANDARD_MODULES} import (\([^)]*|.*)")
_DISTINCTIVE = re.compile(r"\.(?:put|get_nowait|task_done|qsize|empty|full|queue)")
_CONDITIONS = re.compile(r"Condition\((?<!\wCondition\()")
_CONTROLS = re.compile(r"\.(?:set\(\)|shutdown\()")
_SUBMITS = re.compile(r"\.(?:submit|apply_async|run_in_executor)\(")
_POPS = re.compile(r"\.pop(?:left\(\)|\(0?\))")
_NOTIFIES = re.compile(r"\.notify(?:_all|All)?\(\d*\)")
_WAITS = re.compile(r"\.wait\(\)")
_JOINS = re.compile(r"\.(?:join|result)\(\)")
SPAWNS = re.compile(r"Thread\(|Process\(|Pool\w*\(|_task\(|ensure_future\(|gather\(|\.submit\(|_executor\(")
_CROWDS = re.compile(r"Thread(?<![\w]Thread)(?<!class Thread)(?:Pool\w*)?\(")
UPDATES = re.compile(r"[-+*]=|\.get\([^\n]*\) *\+|open\(| \+ 1|\.write_")

_RECEIVER = re.compile(
    r"\.(\w+)(?:\[[^\]\n]*\])?\.(?:put|get_nowait|get\(\)|task_done|qsize|empty\(|join\(\))"
)
_LAST_NAME = re.compile(r"\b(self\.)?(\w+)$")
_ATTRIBUTE_BEFORE = re.compile(r"\.(\w+)(?:\[[^\]\n]*\])?$")
_ASSIGNED = re.compile(r"[ \t]*(?:(self\.|cls\.)?(\w+)(?:\[[^\]\n]*\])?(?:[ \t]*:[^=\n]+)?[ \t]*=[^=])")
_KEPT = re.compile(r"self\.(\w+)(?:\.(?:append|add)\(|(?:\[[^\]\n]*\])?[ \t]*=[ \t]*)(\w+)")
_TESTED = re.compile(r"(?:while\b([^\n]*)|if\b([^\n]*)\n\s*(?:break|return)\b)")
_FLAG = re.compile(r"(?:\.|\bnot |^ )(\w+)(?![\w.(])")
_PASSES_MARKER = re.compile(r"\(\(?(?:None|lambda|[\w.]*[A-Z]{3})")
_MAX_DISTANCE = 6
_SMALL_MODULE = 6000  # characters. In one this size, any two threads are worth comparing
_LONG_FUNCTION = 80
_SHORT_CALLER = 15
# Too common to show, when called on an unknown object, that a method of this module is meant.
_COMMON = frozenset(
    "get run start stop close join add append update read write send flush clear wait set pop items keys"
    " values reset cancel submit remove copy load process execute connect open put".split()
)


class Relevance:
    """An item is hot if it touches a queue or worker, or names something that does.

    `hot` gives its distance: 0 where it touches one, 1 where it names such an item, and so on.
    """

    def __init__(self, module: Module, imported: frozenset[str] | None = None) -> None:
        """With `imported`, only what follows from those names is hot."""
        self._code = module.code
        self._owners: dict[Item, ClassDef] = {}
        self._leaves = list(self._flatten(module.items, None))
        self._starts = [leaf.start for leaf in self._leaves]
        self.hot: dict[Item, int] = {}
        self.names: dict[str, int] = {}  # of hot functions, classes, globals and attributes
        self._pending: list[tuple[str, bool]] = []
        self.queue_names: set[str] = set()  # those among them that stand for a queue
        self._imported_names: set[str] | None = None
        self._mentions: dict[Item, set[str]] = {}
        self._hands_on: set[Item] = set()
        self._items_matter = "PriorityQueue" in self._code  # every payload can be a finding
        self._has_constructors = False
        self._is_user = imported is not None
        self._distance = 0
        for name in sorted(imported or ()):
            self._add(name, name in _COMMON)
        if imported is None and module.facts.get("has queues"):
            self._seed_queues(module.facts.get("queue makers", []))
        self._spread(
            _MAX_DISTANCE
            if imported or self._has_constructors or self.queue_names or len(self._code) < _SMALL_MODULE
            else 1
        )
        if imported is None:
            self._distance, self._pending = 0, []
            self._seed_workers()
            self._spread(2 if len(self._code) < 4 * _SMALL_MODULE else 1)

    def adds_context(self, item: Item) -> bool:
        """Whether calling it from outside can show more than calling the hot function that it calls.

        It can if it starts something, hands a queue, worker or marker on, or puts two things in order.
        """
        distance = self.hot.get(item)
        if distance is None or isinstance(item, ClassDef) or not distance:
            return distance is not None and distance <= 2
        if item.name == "run" or SPAWNS.search(self._code, item.start, item.end):
            return True
        is_rich = item in self._hands_on or len(self._mentions.get(item, ())) > 1
        is_short = self._code.count("\n", item.start, item.end) <= _SHORT_CALLER
        return distance <= 2 and (is_short or (distance == 1 and (is_rich or self._items_matter)))

    def _spread(self, rounds: int) -> None:
        for _ in range(rounds):
            self._distance += 1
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

    def _seed(self, pattern: re.Pattern[str], binds: bool = False) -> list[Item]:
        starts = (match.start() for match in pattern.finditer(self._code))
        marked = (self._mark(start, binds) for start in starts if self._is_telling(start))
        return [item for item in dict.fromkeys(marked) if item]

    def _is_telling(self, offset: int) -> bool:
        """Futures, context variables and threads have `get()` and `join()` too, so these need more to go on."""
        code = self._code
        if code.startswith((".put", ".queue"), offset) and not self._has_constructors:
            # Caches, streamers and HTTP clients have `put()`. A queue that is passed in is followed anyway.
            return code.startswith(".put", offset) and self._around(offset).count("\n") < _LONG_FUNCTION
        if not code.startswith((".get", ".join"), offset) or _DISTINCTIVE.match(code, offset):
            return True
        line = code[code.rfind("\n", 0, offset) + 1 : offset]
        receiver = _LAST_NAME.search(line[-80:])
        is_inherited = (
            receiver and receiver[1] and f"{receiver[0]} =" not in code and f"{receiver[0]}:" not in code
        )
        if code.startswith(".get(", offset) and (is_inherited or len(code) < _SMALL_MODULE):
            return True
        if not receiver or receiver[2] in self.queue_names:
            return bool(receiver) or line.endswith("]")
        if code.startswith(".join", offset):
            return receiver[1] != "self." and receiver[2] in self._imported()
        if code[offset + 4] != "(":
            return "iter(" in line or "thread(" in line or "executor(" in line
        text = self._around(offset)
        before = text[: offset - self._leaves[bisect_right(self._starts, offset) - 1].start]
        is_repeated = (
            "while " in before or "range(" in before or line.rstrip().endswith(f"await {receiver[0]}")
        )
        return is_repeated or "Queue" in text[: text.find(":\n")] or receiver[2] in self._imported()

    def _imported(self) -> set[str]:
        """Imported names, and the attributes of imported modules."""
        if self._imported_names is None:
            names = set(re.findall(r"\w+", " ".join(re.findall(r"import (?:\([^)]*|[^\n]*)", self._code))))
            chained = (
                re.findall(r"(\w+)\.(\w+)\.(?:join|get)\(", self._code) if ".join()" in self._code else []
            )
            self._imported_names = names | {name for owner, name in chained if owner != "self"}
        return self._imported_names

    def _seed_queues(self, makers: list[str]) -> None:
        code = self._code
        for start in self._constructors(makers):
            self._has_constructors = True
            self._mark(start, binds=True)
            target = _ASSIGNED.match(code, code.rfind("\n", 0, start) + 1)
            if target and target[2] in self.names:
                self.queue_names.add(target[2])
        for match in _DISTINCTIVE.finditer(code):
            receiver = _ATTRIBUTE_BEFORE.search(code, max(0, match.start() - 80), match.start())
            is_put = self._has_constructors and _GIVES.match(code, match.start())
            if receiver and (is_put or _TAKES.match(code, match.start())):
                self._add(receiver[1])
                self.queue_names.add(receiver[1])
        readers = self._seed(_TAKES)
        givers = self._seed(_GIVES)
        for item in readers + givers if readers or self._has_constructors else ():
            for name in _RECEIVER.findall(code, item.start, item.end):
                self._add(name)
        if self.hot and len(code) < 2 * _SMALL_MODULE:
            self._seed(SPAWNS)  # the target may be another module's
        loops = [item for item in readers if code.find("while ", item.start, item.end) >= 0]
        if loops:
            self._seed(_CONTROLS)
        tests = ("".join(test) for item in loops for test in _TESTED.findall(code, item.start, item.end))
        for name in sorted({name for test in tests for name in _FLAG.findall(test)} - {"self", "True"}):
            self._seed(re.compile(rf"{name}[ \t]*=[ \t]*(?:True|False|[01]\n|[\w.]+\.[A-Z_]+\n)"))

    def _constructors(self, makers: list[str]) -> Iterator[int]:
        """Where a queue class is named. A namesake that the project defines or imports is not one."""
        code = self._code
        listed = " ".join(_FROM_STANDARD.findall(code))
        imported = [
            alias or name for name, alias in re.findall(r"(\w*Queue(?:Handler)?)\b(?: as (\w+))?", listed)
        ]
        for name in dict.fromkeys(makers + imported):
            yield from (match.start() for match in re.finditer(rf"{name}\b(?<!\w{name})(?!\s*[=|\]:])", code))
        for match in _MAKES.finditer(code):
            before = _STANDARD.search(code[max(0, match.start() - 10) : match.start()])
            name = f"{before[0]}Queue" if before else ""
            is_unbound = name.isidentifier() and name not in self._imported() and f"class {name}" not in code
            if name.startswith(".") or is_unbound:
                yield match.start()

    def _seed_workers(self) -> None:
        """The hazards that need no queue: conditions, a crowd's shared state, joins under locks, executors."""
        code = self._code
        if self._seed(_CONDITIONS, binds=True):
            self._seed(_NOTIFIES)
            notified = (
                code[max(0, match.start() - 80) : match.start()] for match in _NOTIFIES.finditer(code)
            )
            for name in sorted({name for text in notified for _, name in _LAST_NAME.findall(text)}):
                self._seed(re.compile(rf"{name}\.wait\("))
        for match in _WAITS.finditer(code):
            receiver = code[max(0, match.start() - 80) : match.start()].rpartition(" ")[2]
            if f"with {receiver}:" in self._around(match.start()):
                self._mark(match.start())
        if len(code) < _SMALL_MODULE and "Process(" in code:
            self._seed(SPAWNS)
        if "Thread" not in code and "Pool" not in code:
            return
        for match in _POPS.finditer(code):
            text = self._around(match.start())
            if "while " in text and (".wait(" in text or "sleep(" in text) and "Thread(" in code:
                self._mark(match.start())
                for _, name in _LAST_NAME.findall(code[max(0, match.start() - 80) : match.start()]):
                    self._add(name)
        for match in _SUBMITS.finditer(code) if "Pool" in code else ():
            text = self._around(match.start())
            if "while " in text or self._is_in_for(match.start()) or text.count("\n") < _SHORT_CALLER:
                self._mark(match.start())
        has_updates = any(word in code for word in ("+=", "-=", ") + ", "open(", ".write_")) and bool(
            _CROWDS.search(code)
        )
        for match in _CROWDS.finditer(code) if has_updates else ():
            text = self._around(match.start())
            is_pool = "Pool" in match[0] and ("for " in text or ".map(" in text)
            if is_pool or self._is_in_for(match.start()) or len(code) < _SMALL_MODULE:
                self._mark(match.start(), binds=True)
        for match in (
            re.finditer(r"class (\w+)\([\w.]*Thread\)", code)
            if has_updates or "Thread)" in code and "+=" in code
            else ()
        ):
            if re.search(rf"{match[1]}\([^\n]*\bfor\b|\bfor\b[^\n]*\n[^\n]*{match[1]}\(", code):
                self._mark(match.start())
        lines = (code.rfind("\n", 0, match.start()) + 1 for match in re.finditer(r"Lock\(\)", code))
        locks = [target[2] for line in lines if (target := _ASSIGNED.match(code, line))]
        for match in _JOINS.finditer(code) if locks else ():
            text = self._around(match.start())
            if any(lock in text for lock in locks):
                self._mark(match.start())
                for name in _RECEIVER.findall(text):
                    self._add(name)

    def _is_in_for(self, offset: int) -> bool:
        code = self._code
        start = self._leaves[max(0, bisect_right(self._starts, offset) - 1)].start
        lines = code[start:offset].split("\n")
        if re.match(r"[^\n]*(?:\n[^\n]*){0,6}?\bfor\b[^\n:]*[\]\n]", code[offset : offset + 500]):
            return True
        indent = len(lines[-1]) - len(lines[-1].lstrip())
        for line in reversed(lines[:-1]):
            if line.strip() and len(line) - len(line.lstrip()) < indent:
                indent = len(line) - len(line.lstrip())
                if line.lstrip().startswith("for "):
                    return True
        return False

    def _around(self, offset: int) -> str:
        item = self._leaves[max(0, bisect_right(self._starts, offset) - 1)]
        return self._code[item.start : item.end]

    def _follow(self, name: str, needs_self: bool) -> None:
        code = self._code
        start = code.find(name)
        while start >= 0:
            end = start + len(name)
            is_word = not _is_in_word(code[start - 1 : start]) and not _is_in_word(code[end])
            is_mine = not needs_self or code.endswith(("self.", "cls.", "super()."), 0, start)
            if is_word and not is_mine and self._is_user:
                owner = _LAST_NAME.search(code[max(0, start - 80) : start - 1])
                is_mine = code[start - 1] != "." or bool(owner and owner[0] in self._imported())
            if is_word and is_mine and not code.endswith(("def ", "class "), 0, start):
                item = self._mark(
                    start, binds=code[end] == "(" and (name[0].isupper() or code[start - 1] != ".")
                )
                if item:
                    self._mentions.setdefault(item, set()).add(name)
                    if code[end] != "(" or name[0].isupper() or _PASSES_MARKER.match(code, end):
                        self._hands_on.add(item)
            start = code.find(name, end)

    def _mark(self, offset: int, binds: bool = False) -> Item | None:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return None
        item = self._leaves[index]
        line = self._code.rfind("\n", 0, offset) + 1
        if isinstance(item, Chunk) and self._is_import(item, line):
            return None
        if binds:
            self._add_target(item, line)
        marked: Item | None = item
        while marked and marked not in self.hot:
            self.hot[marked] = self._distance
            if not isinstance(marked, ClassDef):
                for spawn in SPAWNS.finditer(self._code, marked.start, marked.end):
                    self._add_target(marked, self._code.rfind("\n", 0, spawn.start()) + 1)
            is_method = isinstance(marked, FunctionDef) and marked in self._owners
            if marked.name and not marked.name.endswith("__"):
                self._add(marked.name, is_method and marked.name in _COMMON)
            marked = self._owners.get(marked)
        return item

    def _add_target(self, item: Item, line: int) -> None:
        """Whatever this line assigns to is hot, and so is the attribute that a local is then kept in."""
        target = _ASSIGNED.match(self._code, line)
        if target and (target[1] or isinstance(item, Chunk)):
            self._add(target[2])
            return
        for kept in _KEPT.finditer(self._code, line, item.end):
            if kept[2] == target[2] if target else "\n" not in self._code[line : kept.start()]:
                self._add(kept[1])

    def _is_import(self, chunk: Chunk, line: int) -> bool:
        code, keywords = self._code, ("import ", "from ")
        return code.startswith(keywords, chunk.start) or code[line : line + 80].lstrip().startswith(keywords)

    def _add(self, name: str, needs_self: bool = False) -> None:
        if name not in self.names and not name.isdigit():
            self.names[name] = self._distance
            self._pending.append((name, needs_self))


def _is_in_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def relevance(module: Module, imported: frozenset[str] | None = None) -> Relevance:
    found: Relevance | None = module.facts.get(("relevance", imported))
    if found is None:
        found = module.facts["relevance", imported] = Relevance(module, imported)
    return found


def touches_queues(module: Module, item: Item) -> bool:
    """For nested functions, which have no entry of their own."""
    patterns: Iterable[re.Pattern[str]] = (_TAKES, _GIVES, _MAKES) if module.facts.get("has queues") else ()
    return any(pattern.search(module.code, item.start, item.end) for pattern in (*patterns, _CONDITIONS))


def words(module: Module, item: Item) -> frozenset[str]:
    found: frozenset[str] | None = module.facts.get(item)
    if found is None:
        found = module.facts[item] = frozenset(re.findall(r"\w+", module.code[item.start : item.end]))
    return found


def line_count(module: Module, item: Item) -> int:
    """Lines of code, where a docstring counts as one."""
    found: int | None = module.facts.get((item, "lines"))
    if found is None:
        lines = module.code[item.start : item.end].split("\n")
        found = module.facts[item, "lines"] = sum(1 for line in lines if line and not line.isspace())
    return found
