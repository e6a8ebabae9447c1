"""What an expression may be: a tuple of atoms, each identified by where it was made."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

from qlint.library import PROCESS_POOLS

if TYPE_CHECKING:
    from qlint.library import QueueType
    from qlint.model.counts import Count
    from qlint.model.events import Actor, Event
    from qlint.model.gaps import Gap
    from qlint.model.scopes import Class, Frame
    from qlint.syntax.nodes import FunctionDef

MAX_ATOMS = 24
ELEMENT = "*"  # the field that holds whatever is in a container
ITEM = "<item>"  # the field that holds whatever was put on a queue
VIEWS = "<views>"  # the field that holds a queue's ends or views
ANY_TASK = "<any task>"  # the field that marks a handle from `asyncio.all_tasks()`
RACED = "<raced>"  # the field that holds the tasks which `asyncio.wait` may leave running
LOOP = "<loop>"  # the field that holds the event loop which a task was sent to
OWN_LOOP = "<own loop>"  # the field that marks a task which is sent to its sender's current loop
SHIELDED = "<shielded>"  # the field that marks a future which outlasts its waiter's cancellation
KEEPS_ERRORS = "<keeps errors>"  # the field that marks a group whose waiter is not given its errors
JOB = "<job>"  # the field that holds the job which must succeed for a callback to run
MAPPED = "<mapped>"  # the field that marks a job of `map()`, whose caller waits for its result
CONTAINERS = frozenset({"list", "tuple", "set", "dict", "deque", "generator"})
HANDLES = frozenset({"thread", "process", "task", "future"})
GROUPS = frozenset({"group", "executor", "pool"})
SIGNALLING = frozenset({"lock", "condition", "event", "semaphore", "barrier"})
CONCURRENT = HANDLES | GROUPS | SIGNALLING | {"queue"}


class Atom:
    born = 0  # how many events came before it
    last_use: float = math.inf  # the last event at which what is known about it can matter


Values = tuple[Atom, ...]


class Traced(tuple[Atom, ...]):
    """Values read from a variable or field, which a path may know more about."""

    slot: Unknown


def traced(values: Values, slot: Unknown) -> Traced:
    result = Traced(values)
    result.slot = slot
    return result


def union(first: Values, second: Values) -> Values:
    if first is second or not second:
        return first
    if not first:
        return second
    both = tuple(dict.fromkeys(first + second))
    if len(both) <= MAX_ATOMS:
        return both
    # Plain data is summed up. Nothing that can be waited on or called is ever dropped.
    kept = (*both[:MAX_ATOMS], *filter(_has_identity, both[MAX_ATOMS:]))
    overflow = next((atom for atom in both if type(atom) is Overflow), None) or Overflow(0)
    return kept if overflow in kept else (*kept, overflow)


def _has_identity(atom: Atom) -> bool:
    return isinstance(atom, Function | Partial) or (isinstance(atom, Obj) and atom.kind in CONCURRENT)


def union_all(groups: Iterable[Values]) -> Values:
    first, *rest = [group for group in groups if group] or [()]
    if not rest:
        return first
    return union(first, tuple(atom for group in rest if group is not first for atom in group))


class Const(Atom):
    """Equal constants are one object, so that comparing and hashing values runs no Python code."""

    value: object

    def __new__(cls, value: object) -> Const:
        known = _CONSTS.get((type(value), value))
        if known is None:
            known = _CONSTS[type(value), value] = super().__new__(cls)
            known.value = value
        return known


_CONSTS: WeakValueDictionary[object, Const] = WeakValueDictionary()


@lru_cache(maxsize=8192, typed=True)
def const(value: Hashable) -> Values:
    return (Const(value),)


NONE, TRUE, FALSE = const(None), const(True), const(False)


class External(Atom):
    """Something imported from outside the project, or a builtin."""

    def __init__(self, name: str) -> None:
        self.name = name


external = cache(External)


class Holder(Atom):
    """Has fields. A field holds every value that is ever stored in it."""

    escaped = False  # handed to unread code
    gaps: tuple[Gap, ...] = ()  # those that interpreting left on it
    name = ""

    def __init__(self, born: int) -> None:
        self.born = born
        self.fields: dict[Hashable, Values] = {}
        self.members: dict[Hashable, Unknown] = {}

    def member(self, key: Hashable) -> Unknown:
        """Stands for the field itself, whatever it turns out to hold."""
        member = self.members.get(key)
        if member is None:
            member = self.members[key] = Unknown(self.born)
            member.parent, member.key, member.name = self, key, str(key)
        return member

    def stored(self, key: Hashable) -> Values:
        return self.fields.get(key, ())

    def store(self, key: Hashable, values: Values) -> None:
        stored = self.fields.get(key)
        self.fields[key] = union(stored, tuple(values)) if stored else tuple(values)


class Unknown(Holder):
    parent: Holder | None = None
    key: Hashable = None
    origin: Event | None = None  # the call that returned it
    is_parameter = False  # of a function that no visible code calls
    is_inferred = False  # a field that no code names
    is_unbound = False  # a name that nothing defines
    default: Values = ()
    declared: QueueType | None = None  # by an annotation
    annotation: tuple[str, ...] = ()  # the last part of each type that it allows
    used_as_queue = False
    settled: Values | None = None
    asked_twice: frozenset[object] = frozenset()  # the questions that several branches ask of it
    tests = 0  # how many branches depend on it

    @property
    def root(self) -> Holder:
        atom: Holder = self
        while isinstance(atom, Unknown) and atom.parent:
            atom = atom.parent
        return atom


class Overflow(Unknown):
    """Stands for the values that a set had no room for."""


class Growth(NamedTuple):
    """Each time `event` runs, a container gains one element, or all those of `source`, `factor` times."""

    event: Event
    source: Values | None = None
    factor: Values | None = None
    element: Values = ()


class Obj(Holder):
    """An object whose making was read."""

    cls: Class | None = None
    queue_type: QueueType | None = None
    items: list[Values] | None = None  # of a list or tuple that is written out and never changed
    arguments: Arguments
    actor: Actor | None = None
    home: Unknown | None = None  # the first attribute or global that it was stored in
    ready: Event | None = None  # where its constructor has returned
    imagined = False  # made up, to analyse a class that no visible code instantiates
    size: Count | None = None  # remembered by `counts.size_of`
    is_foreign = False  # a queue, lock or worker that a module outside the program keeps for itself
    is_listed = False  # kept in a container, beside any others
    was_put = False
    behind: Obj | None = None  # the queue that this is one end or one view of
    is_sender = False  # an end that puts
    is_filtered = False  # it holds fewer elements than its growth says

    def __init__(self, kind: str, made: Event) -> None:
        super().__init__(made.seq)
        self.kind, self.made = kind, made
        self.growth: list[Growth] = []
        self.arguments = NO_ARGUMENTS

    def stored(self, key: Hashable) -> Values:
        if self.items is not None and type(key) is int and -len(self.items) <= key < len(self.items):
            return self.items[key]
        if key in self.fields:
            return self.fields[key]
        if self.cls and isinstance(key, str) and key.isidentifier():
            return self.cls.stored(key)
        return self.fields.get(ELEMENT, ()) if self.kind == "dict" or type(key) is int else ()


class Function(Atom):
    decorated: Values | None = None
    is_bare = False  # its decorators were read, and this is what they were given
    yield_awaits: bool | None = None  # a decorator makes a coroutine of it
    cached: dict[object, Values] | None = None  # what it has returned, if it is memoised

    def __init__(self, node: FunctionDef, parent: Frame) -> None:
        self.node, self.parent = node, parent

    @property
    def is_coroutine(self) -> bool:
        return self.node.is_async or bool(self.yield_awaits)


class Arguments(NamedTuple):
    positional: tuple[Values, ...] = ()
    keywords: dict[str, Values] = {}  # noqa: RUF012
    rest: Values = ()  # from a `*` or `**` whose length is not known

    def get(self, index: int | None, name: str = "") -> Values:
        if index is not None and index < len(self.positional):
            return self.positional[index]
        return self.keywords.get(name, ())

    def after(self, count: int) -> Arguments:
        return Arguments(self.positional[count:], self.keywords, self.rest)

    def then(self, later: Arguments) -> Arguments:
        keywords = {**self.keywords, **later.keywords}
        return Arguments(self.positional + later.positional, keywords, union(self.rest, later.rest))

    def atoms(self) -> list[Atom]:
        found: list[Atom] = []
        for values in (*self.positional, *self.keywords.values(), self.rest):
            found += values
        return found


NO_ARGUMENTS = Arguments()
ANY_ARGUMENTS = Arguments(rest=(Atom(),))  # whatever unread code passes


def given(*positional: Values) -> Arguments:
    return Arguments(positional)


class Partial(Atom):
    """A callable with its first arguments: a bound method, or the result of `functools.partial`."""

    def __init__(self, callee: Values, arguments: Arguments) -> None:
        self.callee, self.arguments = callee, arguments


class Suspended(Atom):
    """A coroutine or generator that has been called and has yet to run."""

    started = False
    task: tuple[Obj, Event] | None = None  # its handle and its start, if it is run as one

    def __init__(self, function: Function, arguments: Arguments, made: Event, is_generator: bool) -> None:
        self.function, self.arguments, self.made, self.is_generator = function, arguments, made, is_generator


class Derived(Atom):
    """The result of an operator, or of a builtin such as `len`, kept as a formula."""

    def __init__(self, operator: str, *operands: Values) -> None:
        self.operator, self.operands = operator, operands
        inner = [atom for operand in operands for atom in operand if isinstance(atom, Derived)]
        self.size: int = 1 + sum(atom.size for atom in inner)


def derived(operator: str, *operands: Values) -> Values:
    formula = Derived(operator, *operands)
    return (formula if formula.size < 40 else Derived("other"),)


def objects(values: Iterable[Atom], *kinds: str) -> list[Obj]:
    return [atom for atom in values if isinstance(atom, Obj) and (not kinds or atom.kind in kinds)]


def is_const(values: Values, *choices: object) -> bool:
    """Whether `values` is certainly one of these constants."""
    return bool(values) and all(isinstance(atom, Const) and atom.value in choices for atom in values)


def is_for_processes(pool: Obj) -> bool:
    return is_const(pool.stored("<type>"), *PROCESS_POOLS)


def queue_behind(atom: Atom) -> Atom:
    return (atom.behind or atom) if isinstance(atom, Obj) else atom


def type_name(made: Obj) -> str:
    """The library's name for what made it, if it is one of a library's."""
    return next((str(atom.value) for atom in made.fields.get("<type>", ()) if isinstance(atom, Const)), "")
