"""The state of one interpretation of a program."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from qlint.interpret.flow import Flow
from qlint.library import ANY_ERROR
from qlint.model.events import Actor, Danger, Event, Lineage, Op, Risk
from qlint.model.reading.relevance import Relevance, relevance
from qlint.model.scopes import Class, Namespace, Sources
from qlint.model.values import (
    ELEMENT,
    NO_ARGUMENTS,
    Arguments,
    Function,
    Growth,
    Obj,
    Suspended,
    Unknown,
    Values,
    union_all,
)
from qlint.syntax.nodes import FunctionDef, Item, Node, Simple


class Run(Flow):
    def __init__(self, sources: Sources, focus: str, queue_types: Mapping[str, str]) -> None:
        super().__init__()
        self.sources, self.focus, self.queue_types = sources, focus, queue_types
        self.namespaces: dict[str, Namespace] = {}
        self.imported_names: dict[str, frozenset[str]] = {}  # by path: what is hot in the modules it imports
        self.actors: list[Actor] = []
        self.ops: list[Op] = []
        self.queues: list[Obj] = []
        self.instances: list[Obj] = []
        self.closures: list[Function] = []
        self.inner_classes: list[Class] = []  # defined in a function, or under an `if`
        self.coroutines: list[Suspended] = []
        self.log_handlers: list[Values] = []
        self.unstarted: deque[Callable[[], None]] = deque()  # actors whose code is still to be interpreted
        self.successors: dict[object, Actor] = {}
        self.entered: set[FunctionDef] = set()
        self.entered_on: set[tuple[FunctionDef, object]] = set()
        self.repeats: dict[object, int] = {}
        self.made_at: dict[tuple[Class, Node], list[Obj]] = {}
        self.examples: dict[Class, Obj] = {}
        self.awaited: Node | None = None  # the call directly under the `await` being interpreted
        self.is_scratch = False  # only looking into a callee, to see what it raises and returns

    def keyword_before(self, call: Node) -> str | None:
        """The keyword of the simple statement that ends with `call`. "" means that its result is dropped."""
        statement = self.statement
        return statement.keyword if isinstance(statement, Simple) and statement.end == call.end else None

    def relevance(self, namespace: Namespace) -> Relevance:
        """What to start from in a module. In one that only uses the file being linted, that is those uses."""
        return relevance(namespace.module, self.imported_names.get(namespace.path))

    def distance(self, namespace: Namespace, item: Item) -> int | None:
        found = self.relevance(namespace).hot.get(item)
        if found is None and namespace.path in self.imported_names:
            own = relevance(namespace.module).hot.get(item)
            return own if own == 0 or namespace.is_program else None
        return found

    def unknown(self, origin: Event | None = None, name: str = "") -> Values:
        atom = Unknown(self.clock)
        atom.origin, atom.name = origin, name
        return (atom,)

    def make(self, kind: str, node: Node, arguments: Arguments = NO_ARGUMENTS) -> Obj:
        made = Obj(kind, self.stamp(Event(), node))
        made.arguments = arguments
        return made

    def sequence(self, kind: str, items: Sequence[Values], node: Node) -> Obj:
        made = self.make(kind, node)
        made.items = list(items)
        made.growth = [Growth(made.made)] * len(items)
        if items:
            made.store(ELEMENT, union_all(items))
        return made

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
        if self.tails and not self.is_scratch:
            self.ops.append(op)
        return op
