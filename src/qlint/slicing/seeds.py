"""The words by which a module makes or uses something concurrent, under whatever names it imports them."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from qlint import library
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
    **dict.fromkeys(("queue", "condition", "log-sink"), QUEUE),
    **dict.fromkeys(("thread", "process", "pool", "executor"), WORKER),
    **dict.fromkeys(("lock", "event", "semaphore", "barrier", "future"), SIGNAL),
    "group": TASK,
}
_BY_NAME = {
    **{name: _BY_KIND[kind] for name, kind in library.KINDS.items() if kind in _BY_KIND},
    **dict.fromkeys(("queue.Empty", "queue.Full", "asyncio.QueueEmpty", "asyncio.QueueFull"), QUEUE),
    **dict.fromkeys(library.THREAD_STARTERS, WORKER),
    **dict.fromkeys(library.TASK_STARTERS, TASK),
}
_BY_LAST_PART = {name.rpartition(".")[2]: seed for name, seed in _BY_NAME.items()}
_LIBRARIES = frozenset(name.partition(".")[0] for name in _BY_NAME) - {"logging"}
_METHODS = {
    **{f".{name}": QUEUE for name in library.ONLY_QUEUES_HAVE},
    **dict.fromkeys((".put", ".notify", ".notify_all", ".notifyAll"), QUEUE_CALL),
    **dict.fromkeys((".create_task", ".run_in_executor"), TASK),
    **dict.fromkeys((".create_future", ".set_result", ".set_exception"), SIGNAL),
    ".QueueHandler": QUEUE,
}
_NOT_CONSTRUCTORS = library.ONLY_QUEUES_HAVE | {"Empty", "Full", "QueueEmpty", "QueueFull"}
ONLY_QUEUE_CALLS = tuple(f".{name}" for name in sorted(library.ONLY_QUEUES_HAVE))
QUEUE_CALLS = (".put", ".get", ".join", *ONLY_QUEUE_CALLS)
PAUSES = frozenset({"sleep", ".sleep", ".wait"})


class Vocabulary:
    def __init__(
        self, bindings: Iterable[Binding], names: Collection[str], queue_types: Iterable[str]
    ) -> None:
        """`names` are all that the module mentions. `queue_types` are the project's own kinds of queue."""
        own_types = {name.rpartition(".")[2] for name in queue_types}
        words = self._seeds = _METHODS | {dot + name: QUEUE for name in own_types for dot in ("", ".")}
        bound, has_library = set(), False
        for name, module, member in bindings:
            bound.add(name)
            dotted = library.canonical(f"{module}.{member}" if member else module)
            if seed := _BY_NAME.get(dotted) or QUEUE * (member in own_types):
                words[name] = seed
            elif dotted.partition(".")[0] in _LIBRARIES:
                has_library = True
                words.update(_BY_LAST_PART if name == "*" else ())
        # A pasted snippet leaves out its imports.
        for name, dotted in library.CUSTOMARY.items():
            if name in names and name not in bound:
                has_library |= dotted in _LIBRARIES
                words[name] = _BY_NAME.get(dotted, 0)
        if has_library or ("queue" in names and ".Queue" in names):
            words.update((f".{name}", seed) for name, seed in _BY_LAST_PART.items())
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
