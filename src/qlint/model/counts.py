"""How many workers, items or sentinels: a number, or a formula such as `n - 1` or `len(hosts)`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import chain, takewhile
from typing import NamedTuple

from qlint.model.events import Actor, Assume, Event, Loop, Op
from qlint.model.graph import events_between, guards
from qlint.model.paths import repeats_in
from qlint.model.resolve import ingredients, resolve, taken_by
from qlint.model.values import (
    CONTAINERS,
    Atom,
    Const,
    Derived,
    External,
    Holder,
    Obj,
    Traced,
    Unknown,
    Values,
    objects,
)

_MAX_DEPTH = 8
_MAX_TERMS = 16


class Symbol(NamedTuple):
    key: Hashable
    label: str
    kind: str  # "setting" (a plain number from somewhere), "length", or "open" (nothing is known)


Term = frozenset[Symbol]


class Count:
    def __init__(self, terms: dict[Term, int]) -> None:
        self.terms = {term: factor for term, factor in terms.items() if factor}

    @staticmethod
    def of(number: int) -> Count:
        return Count({frozenset(): number})

    @staticmethod
    def named(key: Hashable, label: str, kind: str) -> Count:
        return Count({frozenset({Symbol(key, label, kind)}): 1})

    def __add__(self, other: Count) -> Count:
        return Count({t: self.terms.get(t, 0) + other.terms.get(t, 0) for t in self.terms | other.terms})

    def __sub__(self, other: Count) -> Count:
        return self + other * Count.of(-1)

    def __mul__(self, other: Count) -> Count:
        if len(self.terms) * len(other.terms) > _MAX_TERMS:
            return Count.named(object(), "many", "open")
        return total(Count({a | b: x * y}) for a, x in self.terms.items() for b, y in other.terms.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Count) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    @property
    def number(self) -> int | None:
        return None if self.symbols else self.terms.get(frozenset(), 0)

    @property
    def symbols(self) -> set[Symbol]:
        return {symbol for term in self.terms for symbol in term}

    @property
    def is_unknown(self) -> bool:
        return any(symbol.kind == "open" for symbol in self.symbols)

    @property
    def may_be_several(self) -> bool:
        return self.number is None or self.number > 1

    @property
    def is_from_settings(self) -> bool:
        """Whether its unknowns are all plain numbers, and none the size of some data."""
        return all(symbol.kind == "setting" for symbol in self.symbols)

    @property
    def may_well_be_one(self) -> bool:
        """Nothing is known of it, or it comes from a parameter that is 1 unless a caller says otherwise."""
        defaults = (symbol.key.default for symbol in self.symbols if isinstance(symbol.key, Unknown))
        return self.is_unknown or any(d and not objects(d) and number_of(d) == ONE for d in defaults)

    def exceeds(self, other: Count) -> bool | None:
        """Whether it is the greater, supposing each unknown to be large."""
        difference = self - other
        factors = [factor for term, factor in difference.terms.items() if term]
        if not factors:
            return (difference.number or 0) > 0
        return True if min(factors) > 0 else False if max(factors) < 0 else None

    def __str__(self) -> str:
        if self.is_unknown:
            return "many"
        text = ""
        for term, factor in sorted(self.terms.items(), key=lambda pair: (not pair[0], pair[1] < 0)):
            parts = [str(abs(factor))] * (abs(factor) != 1 or not term) + sorted(s.label for s in term)
            text += (" - " if factor < 0 else " + ") + " * ".join(parts)
        text = text.removeprefix(" + ").strip() or "0"
        return f"`{text}`" if self.symbols else text

    def __format__(self, noun: str) -> str:
        return f"{self} {noun}{'' if self.number == 1 else 's'}" if noun else str(self)


ZERO, ONE = Count.of(0), Count.of(1)
_ARITHMETIC = {"+": Count.__add__, "-": Count.__sub__, "*": Count.__mul__}


def total(counts: Iterable[Count]) -> Count:
    terms: dict[Term, int] = {}
    for count in counts:
        for term, factor in count.terms.items():
            terms[term] = terms.get(term, 0) + factor
    return Count(terms)


def product(counts: Iterable[Count]) -> Count:
    result = ONE
    for count in counts:
        result = result * count
    return result


def number_of(values: Values, depth: int = 0) -> Count:
    known = [atom for atom in resolve(values, items=False) if atom != Const(None)]
    if len(known) != 1 or depth > _MAX_DEPTH:
        return Count.named(frozenset(known), _label(values), "setting" if depth <= _MAX_DEPTH else "open")
    atom = known[0]
    if isinstance(atom, Const) and isinstance(atom.value, int | float) and abs(atom.value) < 1e18:
        return Count.of(int(atom.value))
    if not isinstance(atom, Derived):
        return Count.named(atom, _label((atom, *values)), "setting")
    return _number_of_formula(atom, values, depth)


def _number_of_formula(formula: Derived, values: Values, depth: int) -> Count:
    name = formula.operator
    if name == "len":
        return size_of(formula.operands[0], depth + 1)
    operands = [number_of(operand, depth + 1) for operand in formula.operands]
    if name in _ARITHMETIC and len(operands) == 2:
        return _ARITHMETIC[name](*operands)
    if name == "int":
        return operands[0]
    numbers = [number for operand in operands if (number := operand.number)]
    if name in ("min", "max", "//") and len(numbers) == len(operands) > 1:
        return Count.of(numbers[0] // numbers[1] if name == "//" else {"min": min, "max": max}[name](numbers))
    return Count.named((name, *operands), _label(values), "open" if name == "updated" else "setting")


def _label(values: Values) -> str:
    names = map(_name, (values.slot, *values) if isinstance(values, Traced) else values)
    return next((name for name in names if name and not name.startswith("<")), "n")


def _name(atom: Atom) -> str:
    return atom.name if isinstance(atom, Holder | External) else ""


def size_of(values: Values, depth: int = 0) -> Count:
    known = [atom for atom in resolve(values, items=False) if atom != Const(None)]
    sizes = {_size(atom, depth) for atom in known} - {ZERO} if depth <= _MAX_DEPTH else {ZERO, ONE}
    if len(sizes) > 1:
        return Count.named(frozenset(known), f"len({_label(values)})", "open")
    return sizes.pop() if sizes else ZERO


def _size(atom: Atom, depth: int) -> Count:
    if not isinstance(atom, Obj):
        return _work_out_size(atom, depth)
    if atom.size is None:
        atom.size = Count.named(atom, f"len({atom.name or '...'})", "open")  # should it be made from itself
        atom.size = _work_out_size(atom, 0)
    return atom.size


def _work_out_size(atom: Atom, depth: int) -> Count:
    if isinstance(atom, Const) and isinstance(atom.value, str | bytes):
        return Count.of(len(atom.value))
    label = f"len({_name(atom) or '...'})"
    if not isinstance(atom, Obj):
        return Count.named(atom, label, "length")
    bounds = atom.arguments.positional
    if atom.kind == "range" and 0 < len(bounds) < 3:
        return number_of(bounds[-1], depth + 1) - (number_of(bounds[0], depth + 1) if bounds[1:] else ZERO)
    if atom.kind in ("enumerate", "zip") and bounds:
        return size_of(bounds[0], depth + 1)
    if atom.kind not in CONTAINERS or atom.is_filtered:
        return Count.named(atom, label, "length" if atom.is_filtered else "open")
    if atom.items is not None:
        return Count.of(len(atom.items))
    size = total(
        product(rounds(loop, depth + 1) for loop in event.loops if loop not in atom.made.loops)
        * (size_of(source, depth + 1) if source else ONE)
        * (number_of(factor, depth + 1) if factor else ONE)
        for event, source, factor, _ in atom.growth
    )
    return ZERO if ZERO.exceeds(size) and size.number else size


def rounds(loop: Loop, depth: int = 0) -> Count:
    return size_of(loop.iterable, depth) if loop.is_for else Count.named(loop, "many", "open")


def _per_instance(loops: Iterable[Loop], shared: Atom) -> Count:
    """The product of the loops, for one of the objects that `shared` stands for."""
    made_in = shared.made.loops if isinstance(shared, Obj) else ()
    counts = [rounds(loop) for loop in loops if loop not in made_in]
    for loop in made_in:
        if loop not in loops and loop.is_for and counts:
            # Made in one loop and used in another: `for lane in lanes` reaches each of them once.
            size = rounds(loop)
            counts.remove(size if size in counts else counts[0])
    return product(counts)


def times(event: Event, shared: Atom) -> Count:
    """How often `event` happens to one `shared` object."""
    if loops := loops_since_received(event):
        return product(rounds(loop) for loop in loops[1:])
    if any(frame.is_recursive and frame.born > shared.born for frame in event.place.frame.stack()):
        return Count.named(event, "many", "open")
    return _per_instance([loop for loop in event.loops if loop.is_for or repeats_in(event, loop)], shared)


def loops_since_received(event: Event) -> tuple[Loop, ...]:
    """Where each request brings its own queue: the loop that takes the requests, and those inside it."""
    gets = [get for atom in event.receiver if (get := taken_by(atom))] if isinstance(event, Op) else []
    is_received = gets and gets[0].own_loops and gets[0].own_loops[-1] in event.loops
    return event.loops[event.loops.index(gets[0].own_loops[-1]) :] if is_received else ()


def coexisting(actors: list[Actor]) -> list[Actor]:
    """Of workers that are made on the two sides of one test, those of the first side."""
    if len(actors) < 2:
        return actors
    kept = []
    sides: dict[tuple[object, ...], bool] = {}
    kinds: dict[tuple[object, ...], str] = {}
    for actor in actors:
        made = actor.handle.made if actor.handle else None
        if made and kinds.setdefault((made.node, made.place.frame), actor.kind) != actor.kind:
            continue  # one call makes either a thread or a process
        tests = guards(made) if made else ()
        own: dict[tuple[object, ...], bool] = {(test.node, test.place.frame): test.holds for test in tests}
        if all(sides.get(test, holds) is holds for test, holds in own.items()):
            kept.append(actor)
            sides |= own
    return kept


def at_once(actor: Actor, shared: Atom) -> Count:
    """How many copies of `actor` can be using one `shared` object at the same time."""
    loops = [loop for loop in actor.loops if not any(_is_in_turn(a, loop) for a in actor.ancestry())]
    if isinstance(shared, Unknown) and not _is_same_for_all(shared):
        return ONE
    if actor.called_on == "requests" and not (isinstance(shared, Obj) and shared.made.actor is actor):
        return Count.named(actor, "many", "open")
    count = _per_instance(loops, shared.root if isinstance(shared, Unknown) else shared)
    if actor.pool:
        options = actor.pool.arguments
        width = options.get(0, "max_workers") or options.get(None, "processes")
        if width and number_of(width) == ONE:
            return ONE
    return count


def _is_same_for_all(shared: Unknown) -> bool:
    """An element of an unknown container, or the result of a call, may be a different object each time."""
    atom: Atom | None = shared
    while isinstance(atom, Unknown):
        if atom.origin or atom.key == "*":
            return False
        atom = atom.parent
    return True


def _is_in_turn(actor: Actor, loop: Loop) -> bool:
    """Whether each round ends this actor, or replaces it, before the next round starts another."""
    if not actor.start or loop not in actor.start.own_loops:
        return False
    is_replaced = bool(
        actor.handle and actor.handle.home and actor.start.place.frame.function and not loop.is_for
    )
    is_ended = any(loop in op.loops for op in (*actor.waits, *actor.cancels))
    return is_replaced or is_ended or _is_started_on_demand(actor, loop)


def _is_started_on_demand(actor: Actor, loop: Loop) -> bool:
    """Whether each round first looks at the worker, or at the variable that it is kept in."""
    handle = actor.handle
    if handle is None or handle.is_listed or not actor.start:
        return False
    start = actor.start
    nearby = events_between(start.actor, max(loop.head.seq, start.place.frame.born), start.seq)
    tests = chain(takewhile(lambda test: test.seq > loop.head.seq, guards(start)), nearby)
    asked = (atom for test in tests if isinstance(test, Assume) for atom in ingredients(test.test))
    return any(isinstance(atom, Unknown) and _tells_of(atom, handle) for atom in asked)


def _tells_of(asked: Unknown, handle: Obj) -> bool:
    if isinstance(asked.origin, Op):
        return asked.origin.method in ("is_alive", "done") and handle in asked.origin.targets
    return asked.parent is not None and handle in asked.parent.stored(asked.key)
