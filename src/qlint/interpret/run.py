"""The state of one interpretation of a program."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol

from qlint.interpret.flow import Flow
from qlint.library import ANY_ERROR, Lineage
from qlint.model.events import Actor, Danger, Event, Op, Risk
from qlint.model.gaps import Cause, Skipped
from qlint.model.scopes import Class, Frame, Namespace
from qlint.model.values import (
    ELEMENT,
    NO_ARGUMENTS,
    Arguments,
    Function,
    Growth,
    Holder,
    Obj,
    Suspended,
    Unknown,
    Values,
    objects,
    union_all,
)
from qlint.slicing.index import Index
from qlint.slicing.slice import Slice
from qlint.syntax.nodes import ClassDef, Expr, FunctionDef, Node, Simple, Stmt


class Sources(Protocol):
    """What interpreting needs to know about a project's files."""

    def index(self, path: str) -> Index: ...
    def locate(self, importer: str, name: str) -> str | None: ...
    def submodule(self, package: str, name: str) -> str | None: ...
    def dotted_name(self, path: str) -> str: ...
    def is_packaged(self, path: str) -> bool: ...
    def is_test(self, path: str) -> bool: ...
    def is_imported(self, path: str) -> bool: ...
    def signs(self, path: str) -> int: ...


class Effect:
    """What walking some code did, as a sum of these."""

    LOCKS, STORES, SIGNALS, STARTS, PUTS = 1, 2, 4, 8, 16
    USES = 32  # a queue, other than to put
    MAKES = 64  # a queue
    FAILS = 128  # a future


_EFFECTS = dict.fromkeys(("is_set", "is_alive", "done", "cancelled"), 0)
_EFFECTS |= dict.fromkeys(("acquire", "release"), Effect.LOCKS)
_EFFECTS["set_exception"] = Effect.SIGNALS | Effect.FAILS


class Walk:
    """What the walks of one call have done, and what the latest returned."""

    receiver: Values = ()
    returned: Values = ()
    effects = 0

    def __init__(self, function: Function) -> None:
        self.function = function
        self.actors: set[Actor] = set()


class Run(Flow, ABC):
    """The language is recursive and the imports are not: its parts meet in the abstract methods."""

    def __init__(self, sources: Sources, slice: Slice, own_rows: Mapping[str, str]) -> None:
        super().__init__()
        self.sources, self.slice, self.own_rows = sources, slice, own_rows
        self.namespaces: dict[str, Namespace] = {}
        self.actors: list[Actor] = []
        self.ops: list[Op] = []
        self.queues: list[Obj] = []
        self.instances: list[Obj] = []
        self.being_made: Obj | None = None  # whose `__new__` is being interpreted
        self.singletons: dict[Class, Obj] = {}
        self.instantiated: set[ClassDef] = set()
        self.closures: list[Function] = []
        self.inner_classes: list[Class] = []  # defined in a function, or under an `if`
        self.inner_bodies: set[ClassDef] = set()  # those of them whose statements have been run
        self.coroutines: list[Suspended] = []
        self.event_loops: dict[object, Event] = {}  # where each that a thread made for itself first ran
        self.shared_state: Obj | None = None  # an application's bag of attributes
        self.shutdown: Event | None = None  # where its lifespan goes on, once all requests are over
        self.log_handlers: list[Values] = []
        self.unstarted: deque[Callable[[], None]] = deque()  # actors whose code is still to be interpreted
        self.successors: dict[object, Actor] = {}
        self.callbacks: set[object] = set()
        self.entered: set[FunctionDef] = set()
        self.entered_on: set[tuple[FunctionDef, object]] = set()
        self.with_dead_branch: set[FunctionDef] = set()  # some call's arguments ruled a branch out
        self.holders: set[Obj] = set()  # known to hold something that matters; a field never loses a value
        self.walks: dict[object, Walk] = {}
        self.effects = 0  # of the current walk
        self.made_for_callers: dict[object, Obj] = {}
        self.passed_over: dict[Function, set[Actor]] = {}  # outside the slice when these called them
        self.is_draft = False  # it will be started again, and goes on only to find the rest of the slice
        self.skipped: list[Skipped] = []
        self.cycles: dict[Frame, Frame] = {}  # each call that recursion leads back from, and to which
        self.walked_in_cycle: dict[Frame, set[object]] = {}
        self.repeating_since: int | None = None  # when it began to walk code that it has walked before
        self.repeated = 0  # the events spent on such code so far
        self.examples: dict[Class, Obj] = {}
        self.results: dict[Node, Values] = {}  # the latest of each call that is an argument
        self.awaited: Node | None = None  # the call directly under the `await` being interpreted
        self.rehearsing_since: int | None = None  # only looking into a callee, for its summary

    @abstractmethod
    def evaluate(self, node: Expr) -> Values: ...

    @abstractmethod
    def execute(self, block: Sequence[Stmt]) -> None: ...

    @abstractmethod
    def call(self, callee: Values, arguments: Arguments, node: Node) -> Values: ...

    @abstractmethod
    def call_method(self, receiver: Values, name: str, arguments: Arguments, node: Node) -> Values: ...

    @abstractmethod
    def attribute(self, owners: Values, name: str, node: Node) -> Values: ...

    @abstractmethod
    def iterate(
        self,
        iterable: Values,
        node: Node,
        body: Callable[[Values], None],
        assigned: Collection[str] = (),
        is_async: bool = False,
    ) -> None: ...

    @property
    def is_rehearsing(self) -> bool:
        return self.rehearsing_since is not None

    def may_change(self, holder: Holder) -> bool:
        """A rehearsal leaves the model as it is."""
        since = self.rehearsing_since
        return since is None or holder.born >= since or holder is self.frame

    def skip(
        self, cause: Cause, function: Function | None, node: Node, arguments: Arguments = NO_ARGUMENTS
    ) -> None:
        """Note a gap: a call, or else the rest of the current function, is not walked."""
        function = function or self.frame.function
        if not self.is_rehearsing:
            code = function.node if function else node
            at = self.stamp(Event(), node)
            self.skipped.append(Skipped(cause, at, code, arguments.atoms(), code in self.entered))

    def keyword_before(self, call: Node) -> str | None:
        """The keyword of the simple statement that ends with `call`. "" means that its result is dropped."""
        statement = self.statement
        return statement.keyword if isinstance(statement, Simple) and statement.end == call.end else None

    def unknown(self, origin: Event | None = None, name: str = "") -> Values:
        atom = Unknown(self.clock)
        atom.origin, atom.name = origin, name
        return (atom,)

    def make(self, kind: str, node: Node, arguments: Arguments = NO_ARGUMENTS) -> Obj:
        made = Obj(kind, self.stamp(Event(), node))
        made.arguments, made.made.previous = arguments, self.tails
        return made

    def sequence(self, kind: str, items: Sequence[Values], node: Node) -> Obj:
        made = self.make(kind, node)
        made.items = list(items)
        for held in objects(atom for item in items for atom in item) if kind == "list" else ():
            held.is_listed = True
        made.growth = [Growth(made.made, element=item) for item in items]
        if items:
            made.store(ELEMENT, union_all(items))
        return made

    @property
    def danger_of_data(self) -> Danger:
        """That of dividing by an item, or looking it up. A package has checked its items by then."""
        return Danger.LOOKUP if self.frame.namespace.is_packaged else Danger.PARSING

    def risk(self, danger: Danger, node: Node, exception: Lineage = ANY_ERROR) -> Risk:
        return self.emit(Risk(danger, exception), node)

    def throw(self, exception: Lineage, node: Node) -> Risk:
        risk = self.risk(Danger.RAISE, node, exception)
        self.tails = []
        return risk

    def op(self, method: str, receiver: Values, node: Node, arguments: Arguments = NO_ARGUMENTS) -> Op:
        op = self.emit(Op(method, receiver, arguments), node)
        op.result = Unknown(op.seq)
        op.result.origin = op
        if self.tails and not self.is_rehearsing:
            self.ops.append(op)
            self.effects |= _EFFECTS.get(op.method, Effect.SIGNALS)
            frame: Frame | None = self.frame
            while frame and not frame.has_ops:
                frame.has_ops, frame = True, frame.caller
        return op
