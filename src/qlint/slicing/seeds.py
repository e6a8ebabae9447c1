"""The words by which a module makes or uses something concurrent, under whatever names it imports them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from qlint import library
from qlint.library import rows
from qlint.project.importers import Binding
from qlint.syntax.uses import Uses

# What a piece of code does, as a sum of these.
QUEUE = 1  # makes a queue or a condition, or calls what only a queue has
QUEUE_CALL = 2  # calls what a queue has, and other things too
WORKER = 4  # starts a thread or a process, or a pool of them
TASK = 8  # starts a task
SIGNAL = 16  # makes a lock, an event or a future
TAKES_PART = QUEUE | QUEUE_CALL | WORKER | TASK
ANYTHING = TAKES_PART | SIGNAL

_BY_KIND = {
    **dict.fromkeys(("queue", "condition", "log-sink", "listener"), QUEUE),
    **dict.fromkeys(("thread", "process", "pool", "executor"), WORKER),
    **dict.fromkeys(("lock", "event", "semaphore", "barrier", "future"), SIGNAL),
    "group": TASK,
}


def _seed_of(name: str, row: rows.Row) -> int:
    if isinstance(row, rows.Starts):
        return 0 if row.is_callback else TASK if row.kind == "task" else WORKER
    if isinstance(row, rows.SameAs):
        return _seed_of(row.name, library.ROWS[row.name]) if row.name in library.ROWS else 0
    if isinstance(row, rows.Schedules | rows.Offloads) or (
        isinstance(row, rows.Gathers) and not name.endswith(".wait")
    ):
        return TASK
    return _BY_KIND.get(library.KINDS.get(name, ""), 0)


def _by_last_part(names: Iterable[str]) -> dict[str, int]:
    return {name.rpartition(".")[2]: _BY_NAME[name] for name in names if name in _BY_NAME}


_ERRORS = ("queue.Empty", "queue.Full", "asyncio.QueueEmpty", "asyncio.QueueFull")
_BY_NAME = {name: seed for name, row in library.ROWS.items() if (seed := _seed_of(name, row))}
_BY_NAME |= dict.fromkeys(_ERRORS, QUEUE)
_STANDARD = _by_last_part((*library.STANDARD.rows, *_ERRORS))
# A method's name alone is no sign: `start` and `spawn` are everyone's.
_BY_PACKAGE = {
    package: _by_last_part(name for name in known.rows if name.rpartition(".")[0] not in library.KINDS)
    for package, known in library.BY_PACKAGE.items()
    if known is not library.STANDARD
}
_STANDARD_MODULES = library.MODULES | {"_thread"}
_METHODS = {
    **{f".{name}": QUEUE for name in library.ONLY_QUEUES_HAVE},
    **dict.fromkeys((".put", ".notify", ".notify_all", ".notifyAll"), QUEUE_CALL),
    **dict.fromkeys((".create_task", ".run_in_executor"), TASK),
    **dict.fromkeys((".create_future", ".set_result", ".set_exception"), SIGNAL),
    **dict.fromkeys((".QueueHandler", ".QueueListener"), QUEUE),
}
_NOT_CONSTRUCTORS = library.ONLY_QUEUES_HAVE | {"Empty", "Full", "QueueEmpty", "QueueFull"}
ONLY_QUEUE_CALLS = tuple(f".{name}" for name in sorted(library.ONLY_QUEUES_HAVE))
QUEUE_CALLS = (".put", ".get", ".join", *ONLY_QUEUE_CALLS)
PAUSES = frozenset({"sleep", ".sleep", ".wait"})


class Vocabulary:
    def __init__(
        self, bindings: Iterable[Binding], names: Collection[str], own_rows: Mapping[str, str]
    ) -> None:
        """`names` are all that the module mentions. `own_rows` are what the project says of its own."""
        own = {name.rpartition(".")[2]: _BY_NAME.get(row, 0) for name, row in own_rows.items()}
        words = self._seeds = _METHODS | {dot + name: seed for name, seed in own.items() for dot in ("", ".")}
        bound, has_standard = set(), False
        for name, module, member in bindings:
            bound.add(name)
            dotted = library.canonical(f"{module}.{member}" if member else module)
            package = dotted.partition(".")[0]
            if seed := _BY_NAME.get(dotted) or own.get(member or "", 0):
                words[name] = seed
                continue
            if package in _STANDARD_MODULES or ".multiprocessing" in dotted:
                has_standard = True
                words.update(_STANDARD if name == "*" else ())
            dot = "" if name == "*" else "."
            words.update((dot + last, seed) for last, seed in _BY_PACKAGE.get(package, {}).items())
        # A pasted snippet leaves out its imports.
        for name, dotted in library.CUSTOMARY.items():
            if name in names and name not in bound:
                has_standard |= dotted in _STANDARD_MODULES
                words[name] = _BY_NAME.get(dotted, 0)
        if has_standard or ("queue" in names and ".Queue" in names):
            words.update((f".{name}", seed) for name, seed in _STANDARD.items())
        self.words = frozenset(words)

    def makes_queue(self, word: str) -> bool:
        return self._seeds.get(word) == QUEUE and word.lstrip(".") not in _NOT_CONSTRUCTORS

    def makes(self, word: str) -> bool:
        """Whether calling it gives a queue, a worker, a lock or the like."""
        return self._seeds.get(word, 0) & ~QUEUE_CALL != 0 and word.lstrip(".") not in _NOT_CONSTRUCTORS

    def constructs(self, uses: Uses) -> bool:
        words = (word for word in uses.names & self.words if word.lstrip(".") not in _NOT_CONSTRUCTORS)
        return any(self._seeds[word] & (QUEUE | WORKER | TASK) for word in words)

    def seeds(self, uses: Uses) -> int:
        names, found = uses.names, 0
        for word in names & self.words:
            found |= self._seeds[word]
        is_polling = "while" in names and not names.isdisjoint(PAUSES)
        if (
            uses.calls_with_no_data(".get")
            or uses.hands_on(".get")
            or uses.calls_with_no_data(".join")
            or (is_polling and (".pop" in names or ".popleft" in names))
        ):
            found |= QUEUE_CALL
        if uses.calls_bare(".empty") or uses.calls_bare(".full"):
            found |= QUEUE
        return found
