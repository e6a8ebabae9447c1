"""A queue, and everything that is done to it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from qlint import library
from qlint.library import Lineage, QueueType
from qlint.model.counts import Count, at_once, coexisting, number_of, times, total
from qlint.model.events import Actor, Event, Loop, Op
from qlint.model.gaps import Cause, Gap
from qlint.model.graph import guards
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Namespace
from qlint.model.values import Atom, Const, Derived, Obj, Unknown, Values, const, external, is_const
from qlint.syntax.nodes import Attribute, Call, Name, Node, Subscript, are_alike

if TYPE_CHECKING:
    from qlint.model.model import Model

T = TypeVar("T")
_BLOCK_AT = {"get": 0, "put": 1, "acquire": 0}  # which argument says whether to block; the timeout is next
PROBES = ("empty", "full", "qsize")


class Queue:
    def __init__(self, model: Model, atom: Obj | Unknown, ops: list[Op], gaps: tuple[Gap, ...]) -> None:
        self.model, self.atom = model, atom
        self.made = atom.made if isinstance(atom, Obj) else None
        self.all_ops = ops
        self.ops = _without_unused_methods(ops)
        self._calls: dict[tuple[str, ...], list[Op]] = {}
        self.puts, self.gets = self.calls("put"), self.calls("get")
        self.acks, self.joins = self.calls("task_done"), self.calls("join")
        self.probes = self.calls(*PROBES)
        # A method that seems to be unused may be called on a receiver that was not resolved.
        unused = [op for op in ops if op.method == "task_done" and op not in self.acks]
        self.gaps = (*gaps, *(Gap(Cause.UNRESOLVED, ack, ack.method) for ack in unused[:1]))
        self.facts: dict[object, Any] = {}
        self._last_events: dict[Actor, int] = {}
        declared = atom.queue_type if isinstance(atom, Obj) else atom.declared
        is_awaited = any(op.is_awaited and op.method in ("put", "get", "join") for op in ops)
        is_timed = any("timeout" in op.arguments.keywords or "block" in op.arguments.keywords for op in ops)
        self.type = declared or library.UNKNOWN_QUEUE._replace(
            family="asyncio" if is_awaited else "thread" if is_timed else "unknown"
        )

    def type_at(self, op: Op) -> QueueType:
        return (op.view and op.view.queue_type) or self.type

    @cached_property
    def closings(self) -> list[Op]:
        """The calls that wake whoever waits, and leave the queue of no further use."""
        return self.calls("close") if self.type.has_ends else self.calls("shutdown")

    def calls(self, *methods: str) -> list[Op]:
        if methods not in self._calls:
            self._calls[methods] = [op for op in self.ops if op.method in methods]
        return self._calls[methods]

    def does(self, event: Event, *methods: str) -> bool:
        return isinstance(event, Op) and event.method in methods and self in event.queues

    @cached_property
    def name(self) -> str:
        if isinstance(self.atom, Obj) and self.atom.name:
            return self.atom.name
        receivers = ((op.module, _receiver_of(op)) for op in self.all_ops)
        quoted = (
            module.quote(node) for module, node in receivers if isinstance(node, Name | Attribute | Subscript)
        )
        return next(quoted, self.atom.name or "queue")

    def name_at(self, event: Event) -> str:
        """What the code at that place calls it."""
        if event is self.made:
            return self.name
        nearby = (
            op for op in (event, *self._by_actor.get(event.actor, ())) if op.place.frame is event.place.frame
        )
        for op in nearby:
            if isinstance(op, Op) and self in op.queues and _is_plain_call(op):
                receiver = _receiver_of(op)
                is_own_method = op.place.frame.receiver == (self.atom,) and isinstance(
                    op.place.frame.parent, Class
                )
                if isinstance(receiver, Name | Attribute | Subscript) and not is_own_method:
                    return op.module.quote(receiver)
        return self.name

    def __str__(self) -> str:
        return f"`{self.name}`"

    @cached_property
    def maxsize(self) -> Values:
        if not isinstance(self.atom, Obj):
            return (self.atom,)
        arguments = self.atom.arguments
        hidden = (Unknown(0),) if arguments.rest else ()
        if self.type.capacity != "maxsize":
            return arguments.get(0, "max_buffer_size") or hidden or const(0)
        return self.atom.fields.get("maxsize") or arguments.get(0, "maxsize") or hidden

    @cached_property
    def is_unbounded(self) -> bool:
        """Certainly without a limit."""
        if self.type.is_simple:
            return True
        sizes = resolve(self.maxsize, items=False)
        if self.type.capacity != "maxsize":
            return all(map(_is_infinite, sizes))
        return all(
            isinstance(a, Const) and (a.value is None or (isinstance(a.value, int) and a.value <= 0))
            for a in sizes
        )

    @cached_property
    def bound(self) -> Count | None:
        """The limit, where the code plainly sets one."""
        if self.is_unbounded or self.made is None or not isinstance(self.atom, Obj):
            return None
        sizes = resolve(self.maxsize, items=False)
        if self.type.capacity != "maxsize":
            return None if any(map(_is_infinite, sizes)) else number_of(self.maxsize)
        defaults = [atom.default for atom in sizes if isinstance(atom, Unknown) and atom.default]
        is_optional = any(is_const(default, 0, -1, None) for default in defaults) or Const(0) in sizes
        is_optional &= not any(
            test.holds and tuple(test.test) == tuple(self.maxsize) for test in guards(self.made)
        )
        return None if is_optional or self.atom.arguments.rest else number_of(self.maxsize)

    def gaps_hiding(self, *methods: str) -> list[Gap]:
        """Whoever takes the items acknowledges them, so a public name alone hides no `task_done()`."""
        is_taken_care_of = methods == ("task_done",) and bool(self.gets)
        return [
            gap
            for gap in self.gaps
            if gap.method in (None, *methods) and not (is_taken_care_of and gap.cause is Cause.PUBLIC)
        ]

    @property
    def has_both_ends(self) -> bool:
        return bool(self.puts and self.gets)

    @property
    def has_an_end_elsewhere(self) -> bool:
        """Whether unread code can reach it, and must do so for it to be of any use."""
        return not self.has_both_ends and any(gap.method is None for gap in self.gaps)

    @cached_property
    def consumers(self) -> list[Actor]:
        return actors_of(self.gets)

    def counterparts(self, op: Op) -> list[Op]:
        """The calls that a `get`, `put` or `join` waits for."""
        return {"get": self.puts, "put": self.gets, "join": self.acks}.get(op.method, [])

    def is_same_one(self, put: Op, get: Op) -> bool:
        """Queues made in a loop count as one here, though two calls may each use a different one of them."""
        is_one_of_many = self.made is not None and any(loop not in put.loops for loop in self.made.loops)
        return not (is_one_of_many or len(put.queues) + len(get.queues) > 2) or are_alike(
            _receiver_of(put), _receiver_of(get)
        )

    def calls_by(self, actor: Actor, *methods: str) -> list[Op]:
        return [op for op in self._by_actor.get(actor, ()) if op.method in methods]

    @cached_property
    def _by_actor(self) -> dict[Actor, list[Op]]:
        found: dict[Actor, list[Op]] = {}
        for op in self.ops:
            found.setdefault(op.actor, []).append(op)
        return found

    def last_event(self, actor: Actor) -> int:
        """The event after which `actor` can never come back to this queue."""
        if actor not in self._last_events:
            self._last_events[actor] = max(map(self._last_round, self._by_actor.get(actor, ())), default=0)
        return self._last_events[actor]

    def _last_round(self, op: Op) -> int:
        return next((loop.end for loop in op.own_loops if loop not in self.renewing_loops), op.seq)

    @cached_property
    def renewing_loops(self) -> tuple[Loop, ...]:
        """Those that make a queue of their own in each round."""
        is_local = isinstance(self.atom, Obj) and not (self.atom.home or self.atom.is_listed)
        return self.made.own_loops if is_local and self.made else ()

    def count(self, actors: list[Actor]) -> Count:
        return total(at_once(actor, self.atom) for actor in coexisting(actors))

    def times(self, ops: list[Op]) -> Count:
        """How often these calls happen, all together."""
        return total(times(op, self.atom) for op in ops)

    def failures(self, op: Op) -> tuple[Lineage, ...]:
        """What a `get` or `put` raises when it gives up."""
        kind = self.type_at(op)
        if op.deadline:
            return (library.TIMEOUT,)
        if op.is_awaited and kind.family == "asyncio":
            if op.place.has_deadline:
                return (library.CANCELLED,)
            return (library.TIMEOUT,) if kind.puts_at_once and "timeout" in op.arguments.keywords else ()
        if patience(op) == "forever" or op.is_detached or (op.method == "put" and self.is_unbounded):
            return ()
        kinds = (kind,) if self.made or kind.name in library.QUEUE_TYPES else _kinds_of(kind.family)
        names = dict.fromkeys(each.empty if op.method == "get" else each.full for each in kinds)
        return ((*names, "Exception", "BaseException"),)

    def endings(self, op: Op) -> tuple[Lineage, ...]:
        """What it raises once the queue is shut down. Closing the sending ends affects only a `get`."""
        name = self.type_at(op).ended
        is_ended = op.method == "get" if self.type.has_ends else bool(self.closings)
        return (library.lineage(name),) if name and is_ended else ()


def _kinds_of(family: str) -> list[QueueType]:
    """Those that a queue may be, if it is known only by its use."""
    return [kind for kind in library.QUEUE_KINDS if family in ("unknown", kind.family)]


def _is_infinite(size: Atom) -> bool:
    is_spelt_out = (
        isinstance(size, Derived) and size.operator == "float" and is_const(size.operands[0], "inf")
    )
    return is_spelt_out or size is external("math.inf")


def fact(compute: Callable[..., T]) -> Callable[..., T]:
    """Remember the answer to a question about a queue, which several rules may ask."""

    def remembered(queue: Queue, *arguments: object) -> T:
        key = (compute, *arguments)
        if key not in queue.facts:
            queue.facts[key] = compute(queue, *arguments)
        answer: T = queue.facts[key]
        return answer

    return remembered


def patience(op: Op) -> str:
    """How long an operation waits: "never", "timed", "forever", or "maybe" where a variable decides."""
    if op.spelling.endswith("_nowait"):
        return "never"
    if op.deadline or (op.is_awaited and op.place.has_deadline):
        return "timed"
    if op.is_detached or (op.arguments.rest and op.method != "put"):
        return "maybe"
    blocks, timeout = _block_and_timeout(op)
    if is_const(blocks, False) or (op.queues and is_const(timeout, 0)):
        return "never"
    if not all(isinstance(atom, Const) and atom.value for atom in blocks):
        return "maybe"
    if not timeout or is_const(timeout, None):
        return "forever"
    defaults = [value for atom in timeout if isinstance(atom, Unknown) for value in atom.default]
    return "maybe" if Const(None) in (*timeout, *defaults) else "timed"


def _block_and_timeout(op: Op) -> tuple[Values, Values]:
    first = _BLOCK_AT.get(op.method) if op.queues or op.method != "get" else None
    block = op.arguments.get(first, "block") or op.arguments.get(None, "blocking")
    timeout = op.deadline or op.arguments.get(0 if first is None else first + 1, "timeout")
    return resolve(block, items=False), resolve(timeout, items=False)


def blocks(op: Op) -> bool:
    return patience(op) == "forever"


def blocks_by_default(op: Op) -> bool:
    """Whether its one way out is a timeout that is None unless a caller or a setting gives another."""
    if op.is_detached or op.arguments.rest or (op.is_awaited and op.place.has_deadline):
        return False
    told_to_block, timeout = _block_and_timeout(op)
    if op.spelling.endswith("_nowait") or (told_to_block and not is_const(told_to_block, True)):
        return False
    # Beside any other value, an argument that was left out has been replaced by that one.
    is_left_out = [isinstance(atom, Unknown) and is_const(atom.default, None) for atom in timeout]
    return Const(None) in timeout or (bool(timeout) and all(is_left_out))


def actors_of(ops: list[Op]) -> list[Actor]:
    return list(dict.fromkeys(op.actor for op in ops))


def _without_unused_methods(ops: list[Op]) -> list[Op]:
    """Where a program both fills and reads a queue, the methods that it never calls do not count."""
    used = [op for op in ops if not is_never_called(op.actor)]
    return used if {"put", "get"} <= {op.method for op in used} else ops


def is_never_called(actor: Actor) -> bool:
    """Whether it is a method of an instance that a program keeps to itself, and uses in other ways."""
    instance = actor.origin.instance
    if not actor.origin.is_assumed or not instance or not instance.cls or instance.escaped:
        return False
    holder = instance.home.parent if instance.home else None
    is_published = holder is not None and not (isinstance(holder, Namespace) and holder.is_script)
    is_framework = any(
        base not in library.KINDS and "Generic" not in base for base in instance.cls.foreign_bases
    )
    return not is_published and not is_framework


def one_at_each_place(ops: list[Op]) -> list[Op]:
    """The first of those that are the same call in the source."""
    return list({op.node: op for op in reversed(ops)}.values())[::-1]


def _is_plain_call(op: Op) -> bool:
    """`q.put(item)`, as opposed to `loop.call_soon(q.put, item)`."""
    callee = op.node.callee if isinstance(op.node, Call) else None
    return isinstance(callee, Attribute) and callee.name == op.written


def _receiver_of(op: Op) -> Node:
    callee = op.node.callee if isinstance(op.node, Call) else op.node
    return callee.owner if isinstance(callee, Attribute) else callee
