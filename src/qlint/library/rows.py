"""The things that a library can be said to do. A library's file gives one of these for each of its names."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

_NONE: Mapping[str, Any] = MappingProxyType({})
# Where a library runs the functions that it is handed. "requests" means many calls at once: a plain
# function on the threads of a pool, and a coroutine on the event loop.
Where = Literal["thread", "main thread", "requests", "exit", "lifespan"]


class QueueType(NamedTuple):
    """Calling it makes a queue."""

    name: str
    family: str  # "thread", "process", "manager", "asyncio" or "unknown"
    order: str = "fifo"
    lacks: frozenset[str] = frozenset()
    empty: str = "queue.Empty"  # what a `get` raises when it gives up
    full: str = "queue.Full"
    ended: str = ""  # what a `get` raises after `shutdown()`, or once each sending end is closed
    has_timeouts: bool = True
    is_foreign: bool = True  # its methods may take other arguments than the standard library's
    is_cooperative: bool = False  # its users give way to each other only where they block
    puts_at_once: bool = False  # its `put` works without being awaited
    capacity: Literal["maxsize", "buffer", "none"] = "maxsize"  # a buffer of 0 is no room, not no limit
    iteration: Literal["", "endless", "until ended", "until StopIteration"] = ""
    renames: tuple[tuple[str, str], ...] = ()  # its own names for the usual methods
    close_discards: bool = False  # its `close()` drops whatever is queued
    has_ends: bool = False  # the call gives a sending end and a receiving end
    views: tuple[tuple[str, QueueType], ...] = ()  # attributes through which it is another kind of queue

    @property
    def is_simple(self) -> bool:
        return self.name.endswith("SimpleQueue") and not self.is_foreign

    def view_for(self, family: str) -> str | None:
        return next((attribute for attribute, view in self.views if view.family == family), None)

    @property
    def crosses_processes(self) -> bool:
        return self.family in ("process", "manager")


class SameAs(NamedTuple):
    """It behaves as another name does, which is used in its place."""

    name: str


class Makes(NamedTuple):
    """Calling it makes a lock, a worker, a group of workers or the like."""

    kind: str
    renames: Mapping[str, str] = _NONE  # its own names for the usual methods
    is_daemon: bool = False


class Limits(NamedTuple):
    """Calling it makes a scope whose `with` block may be cancelled, and then raises this, or nothing."""

    raises: str = ""


class Gives(NamedTuple):
    """Its result offers the names of a module or class."""

    name: str
    is_new: bool = False  # each call gives another
    is_current: bool = False  # it is the calling thread's own


class Itself(NamedTuple):
    """An attribute whose methods act on its owner."""


class Shared(NamedTuple):
    """An attribute that is the program's one bag of attributes, through whatever it is reached."""

    owners: tuple[str, ...]  # the attributes of unknown objects that have it too


class Starts(NamedTuple):
    """It starts a worker on a function. On a group, the worker joins that group."""

    kind: Literal["thread", "process", "task", "greenlet"]
    target: int = 0  # the function's position. Its arguments follow it
    is_packed: bool = False  # they follow as one tuple
    is_daemon: bool = False
    is_callback: bool = False  # the loop calls it, and there is no handle
    is_in_a_group: bool = False  # only a task group has this method, so an unknown owner is one
    is_threadsafe: bool = False  # the loop may be another thread's
    awaits_readiness: bool = False  # awaiting the call waits until the task says that it has started
    copies: str = ""  # the keyword that says how many. Each is first given its number, and all are joined
    start_method: str = ""


class Schedules(NamedTuple):
    """It runs a coroutine as a task."""

    loop: int | None = None  # the position of the loop, where that may be another thread's


class RunsLoop(NamedTuple):
    """It runs an event loop until a coroutine, or the call of a coroutine function, is done."""

    is_new: bool = True


class Offloads(NamedTuple):
    """Awaiting it runs a function on a thread."""

    target: int = 0  # anything before it is the executor
    options: tuple[str, ...] = ()  # its own keywords
    is_shielded: bool = False  # a cancellation waits for the thread


class EntersLoop(NamedTuple):
    """A thread waits while the event loop calls a function."""


class Times(NamedTuple):
    """It awaits something for a limited time."""

    awaitable: int = 0
    timeout: int = 1


class Gathers(NamedTuple):
    """It runs coroutines as tasks, and awaiting it waits for them."""

    is_spread: bool = True  # they are its arguments, and not in a list
    may_leave_some: bool = False  # with a `timeout` or a `return_when`
    keeps_errors: bool = False  # they stay in the tasks


class Passes(NamedTuple):
    """It stands for its first argument."""


class Calls(NamedTuple):
    """It calls its first argument with the rest, at once, and gives the result."""


class OnEach(NamedTuple):
    """It joins or cancels each of some workers."""

    method: Literal["join", "cancel"]
    gives_them: bool = False


class CallsBack(NamedTuple):
    """It calls a function later. As a decorator's factory, the function that is decorated."""

    where: Where
    target: int | str = 0  # the function's position or keyword. Its arguments follow it
    is_once: bool = False


class MakesCoroutine(NamedTuple):
    """A decorator that makes a coroutine of a generator, so that its `yield` awaits."""


class ListsTasks(NamedTuple):
    """It gives every task of the running loop."""


class Sleeps(NamedTuple):
    """It only lets time pass."""

    is_endless: bool = False


Row = (
    QueueType
    | SameAs
    | Makes
    | Limits
    | Gives
    | Itself
    | Shared
    | Starts
    | Schedules
    | RunsLoop
    | Offloads
    | EntersLoop
    | Times
    | Gathers
    | Passes
    | Calls
    | OnEach
    | CallsBack
    | MakesCoroutine
    | ListsTasks
    | Sleeps
)


class Library(NamedTuple):
    packages: tuple[str, ...]  # the names that it is imported by
    rows: Mapping[str, Row] = _NONE  # by dotted name. A method's is that of its object's maker, and its own
    methods: Mapping[str, Row] = _NONE  # known by name alone, in a module that imports the library
    calls_back_on: Where | None = None  # for any function that is handed to it, or stored on its objects
    only_after: tuple[str, ...] = ()  # and only in a module that calls one of these methods
    hooks: Mapping[str, Where] = _NONE  # what it calls on subclasses: `method` or `Class.method`


def queues(module: str, names: str, like: QueueType) -> dict[str, Row]:
    """Classes that differ only in the order of their items."""

    def ordered(name: str, kind: QueueType) -> QueueType:
        order = "lifo" if "Lifo" in name else "priority" if "Priority" in name else "fifo"
        views = tuple((attribute, ordered(name, view)) for attribute, view in kind.views)
        return kind._replace(name=f"{module}.{name}", order=order, views=views)

    return {f"{module}.{name}": ordered(name, like) for name in names.split()}


def each(prefix: str, names: str, row: Row) -> dict[str, Row]:
    return {f"{prefix}.{name}" if prefix else name: row for name in names.split()}


def like(module: str, other: str, names: str) -> dict[str, Row]:
    return {f"{module}.{name}": SameAs(f"{other}.{name}") for name in names.split()}


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
