"""The graph that the model is read from: what each actor does, in which order, and where errors go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from qlint.findings import Span
from qlint.library import Lineage
from qlint.library.rows import Where
from qlint.model.values import NO_ARGUMENTS, Arguments, Atom, Obj, Unknown, Values
from qlint.syntax.module import Module
from qlint.syntax.nodes import Call, Node, Simple

if TYPE_CHECKING:
    from qlint.model.conditions import Known
    from qlint.model.queues import Queue
    from qlint.model.scopes import Frame


class Actor:
    """One line of execution, or several alike.

    `main` runs a module's top level. `caller` is unread code calling a function that nothing in the program
    calls, and `callback` is such code calling something it was handed. The rest are `thread`, `process`
    and `task`.
    """

    entry: Event
    exit: Event
    death: Event  # where an uncaught exception ends up
    handle: Obj | None = None
    pool: Obj | None = None
    is_assumed = False  # it calls a method that the instance's visible users leave alone
    instance: Obj | None = None  # whose method that is
    returned: Values = ()
    called_on: Where | None = None  # where a library is known to call it
    is_greenlet = False  # a thread that gives way only where it blocks
    ends_before: Event | None = None  # a request is over before the application shuts down
    start_method = ""  # of a process, where the call that starts it decides that
    uses_queues = False
    tested: set[Atom] | None = None  # remembered by `flags.tested_by`
    repeated = 0  # its events in code that had been walked before

    def __init__(self, kind: str, start: Event | None, loops: tuple[Loop, ...] = ()) -> None:
        self.kind, self.start, self.loops = kind, start, loops
        self.events: list[Event] = []
        self.waits: list[Op] = []  # joins of it
        self.cancels: list[Op] = []
        self.ops: list[Op] = []
        self.known: dict[Event, Known] = {}  # remembered by `paths.known_at`
        self.releasers: list[Op] = []  # those of its ops that end a wait

    @property
    def is_spawned(self) -> bool:
        return self.kind in ("thread", "process", "task")

    @property
    def birth(self) -> Event:
        """Where it is made. One `start()` can start several."""
        return self.handle.made if self.handle else self.entry

    @property
    def is_outside(self) -> bool:
        return self.kind in ("caller", "callback")

    def ancestry(self) -> Iterator[Actor]:
        actor: Actor | None = self
        while actor:
            yield actor
            actor = actor.start.actor if actor.start else None

    @property
    def origin(self) -> Actor:
        """The top level or outside caller that it all stems from."""
        return next((actor for actor in self.ancestry() if not actor.is_spawned), self)

    @property
    def process(self) -> Actor | None:
        return next((actor for actor in self.ancestry() if actor.kind == "process"), None)


class Loop:
    head: Event
    iterable: Values = ()  # empty for `while`
    test: Values = ()
    is_endless = False  # `while True`
    is_counted = False  # a `while` over a counter or a container that the loop itself uses up
    is_async = False
    end = 0  # the last event inside it

    def __init__(self) -> None:
        self.repeaters: dict[Event, bool] = {}  # remembered by `paths.repeats_in`
        self.known: dict[Event, Known] = {}  # remembered by `paths.known_at`

    @property
    def is_for(self) -> bool:
        return bool(self.iterable)


class Place(NamedTuple):
    """The surroundings that a run of events shares."""

    actor: Actor
    frame: Frame
    on_error: Event
    loops: tuple[Loop, ...] = ()
    exits: tuple[object, ...] = ()
    event_loop: object = None  # which one runs this code, if any does
    is_offloaded: bool = False  # an awaited `to_thread`
    executor: Obj | None = None  # whose thread that is, if the program made it
    has_deadline: bool = False  # under `wait_for` or `timeout`
    is_guarded: bool = False  # under a handler for particular errors
    is_cleanup: bool = False  # in a `finally`
    caught: Lineage | None = None  # in a handler

    @property
    def is_in_handler_or_finally(self) -> bool:
        return bool(self.caught) or self.is_cleanup


class Event:
    seq = 0
    place: Place
    node: Node
    statement: Node
    locks: Values
    next: list[Event]
    previous: Sequence[Event] = ()  # without the ways back from the end of a loop
    barriers: list[Event] | None = None  # remembered by `order.precedes`
    dominator: Event | None = None  # remembered by `graph.dominators`
    suspends = False  # other tasks can run here

    @property
    def actor(self) -> Actor:
        return self.place.actor

    @property
    def loops(self) -> tuple[Loop, ...]:
        return self.place.loops

    @property
    def own_loops(self) -> tuple[Loop, ...]:
        """Those inside the actor, without those that started it."""
        return self.place.loops[len(self.place.actor.loops) :]

    @property
    def is_whole_statement(self) -> bool:
        statement = self.statement
        return isinstance(statement, Simple) and statement.keyword == "" and self.node in statement.operands

    @property
    def module(self) -> Module:
        return self.place.frame.namespace.module

    @property
    def span(self) -> Span:
        return self.module.span(self.node)

    @property
    def text(self) -> str:
        return self.module.quote(self.node)

    @property
    def callee_text(self) -> str | None:
        return self.module.quote(self.node.callee) if isinstance(self.node, Call) else None


class End(Event):
    """An actor's exit or death."""


class LoopHead(Event):
    def __init__(self, loop: Loop) -> None:
        self.loop = loop


class Assume(Event):
    """One side of a branch."""

    # Remembered by the walker: what the test depends on, how it usually comes out, and what it teaches.
    reading: tuple[set[Atom], bool | None, Known] | None = None

    def __init__(self, test: Values, holds: bool) -> None:
        self.test, self.holds = test, holds


class Bind(Event):
    """A value is stored in a variable, field or element."""

    def __init__(self, slot: Unknown, values: Values) -> None:
        self.slot, self.values = slot, values


class Change(Event):
    """An object is changed in place: `how` is the method, or "store" or "update" for an assignment."""

    key: Values = ()
    read: Event | None = None  # where an update read the old value

    def __init__(self, target: Values, how: str, values: Values = (), field: str = "") -> None:
        self.target, self.how, self.values, self.field = target, how, values, field


class Danger(IntEnum):
    """How credible it is that something raises."""

    NONE = 0
    STAND_IN = 1  # print, sleep, append: what people write in place of real work
    LOOKUP = 2  # the program's own bookkeeping
    CALL = 3  # unread code, of which nothing says that it fails
    RAISE = 4  # a `raise` that can be reached
    SUPPLIED = 5  # a caller's callback or iterator, or another library's work
    PARSING = 6  # of outside data
    INPUT_OUTPUT = 7  # files, devices and the network


CREDIBLE = Danger.RAISE


class Risk(Event):
    """Something that may raise. A `raise` has no next event."""

    callee: Values = ()  # visible code that was not entered, and can be if it matters
    arguments: Arguments = NO_ARGUMENTS
    table: Values = ()  # what a subscript looks into
    is_detached = False  # it only makes the coroutine of a task, and nothing asks for that task's result
    is_rethrow = False
    is_sleep = False
    is_append = False

    @property
    def is_used(self) -> bool:
        return not (isinstance(self.statement, Simple) and self.statement.keyword == "")

    def __init__(self, danger: Danger, exception: Lineage) -> None:
        self.danger, self.exception = danger, exception


class Yield(Event):
    """A value leaves for unread code, which may never come back."""

    def __init__(self, values: Values) -> None:
        self.values = values


class CalledTarget(Event):
    """A worker is given the result of a call, where a function belongs."""

    def __init__(self, result: Values) -> None:
        self.result = result


class Dispatch(Event):
    """The `except` clauses of one `try`."""

    def __init__(self) -> None:
        self.handlers: list[tuple[Lineage, Event]] = []


class Detour(Event):
    """The way into a `finally` block. `route` says where to go on to: None, "error" or a jump."""

    def __init__(self, block: object, route: object) -> None:
        self.block, self.route = block, route


class Resume(Event):
    """The way out of a `finally` block, for paths that came in by the same route."""

    def __init__(self, block: object, route: object) -> None:
        self.block, self.route = block, route


class Op(Event):
    """A use of a queue, thread, task, lock or event. What the receiver is gets settled afterwards."""

    result: Unknown
    queues: tuple[Queue, ...] = ()
    targets: Values = ()  # the receiver, resolved
    releases: Sequence[Op] = ()  # the waits that it ends: joins for a `task_done`, waits for a `set`
    is_awaited = False
    is_scoped = False  # it is made by a `with`, which gives a lock back however the block ends
    is_handed_on = False  # its coroutine is returned, or passed to something that runs it
    is_detached = False  # that coroutine runs as a task of its own
    may_be_late = False  # it answers a future that can have been cancelled
    is_implied = False  # a library makes this call, and knows what kinds of queue it suits
    view: Obj | None = None  # the end or the view of a queue that it is called on
    deadline: Values = ()  # from `wait_for`
    endings: tuple[Lineage, ...] = ()  # what it raises once the queue is shut down or closed
    failures: tuple[Lineage, ...] = ()  # what it raises when it cannot wait any longer

    def __init__(self, method: str, receiver: Values, arguments: Arguments = NO_ARGUMENTS) -> None:
        self.spelling, self.method = method, method.removesuffix("_nowait")
        self.receiver, self.arguments = receiver, arguments
        self.written = method  # a library may have its own name for it

    @property
    def item(self) -> Values:
        arguments = self.arguments
        return arguments.get(0, "item") or arguments.get(None, "obj") or arguments.rest
