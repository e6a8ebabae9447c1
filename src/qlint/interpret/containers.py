"""Lists, tuples, sets and dicts: what they hold, and how many."""

from __future__ import annotations

from itertools import takewhile

from qlint.interpret import escapes, relevance
from qlint.interpret.run import Run
from qlint.model.events import Bind, Change, Danger, Event, Risk
from qlint.model.resolve import resolve, taken_by
from qlint.model.scopes import Class
from qlint.model.values import (
    CONTAINERS,
    ELEMENT,
    NO_ARGUMENTS,
    NONE,
    Atom,
    Const,
    Derived,
    External,
    Growth,
    Holder,
    Obj,
    Suspended,
    Unknown,
    Values,
    const,
    given,
    objects,
    traced,
    union,
    union_all,
)
from qlint.syntax import nodes as n

KEYS, FACTORY, REST = "<keys>", "<factory>", "<rest>"


def entry_at(key: Values) -> tuple[object] | int | None:
    """The field for a constant key. It is wrapped, to keep `d["get"]` apart from `d.get`."""
    if len(key) != 1 or not isinstance(key[0], Const):
        return None
    return key[0].value if type(key[0].value) is int else (key[0].value,)


def display(run: Run, node: n.Display) -> Values:
    parts: list[tuple[Values, bool]] = []
    for part in node.parts:
        if isinstance(part, n.Prefixed) and part.prefix == "*":
            parts.append((run.evaluate(part.operand), True))
        else:
            parts.append((run.evaluate(part), False))
            escapes.hand_on(parts[-1][0])
    items = [values for values, is_spread in parts if not is_spread]
    made = run.sequence(node.kind, items, node)
    if node.kind == "list" and any(taken_by(atom) for item in items for atom in item):
        run.emit(Change((made,), "hold", made.stored(ELEMENT)), node)
    written, made.growth = iter(made.growth), []
    for values, is_spread in parts:
        if is_spread:
            absorb(run, made, values, made.made)
        else:
            made.growth.append(next(written))
    return (made,)


def mapping(run: Run, node: n.Mapping) -> Values:
    made = run.make("dict", node)
    for key, value in node.pairs:
        keys = run.evaluate(key) if key else ()
        values = run.evaluate(value)
        if key:
            add(run, (made,), values, made.made, keys)
        else:
            absorb(run, made, values, made.made)
            made.store(REST, run.unknown())
    return (made,)


def keyword_dict(run: Run, keywords: dict[str, Values], rest: Values, node: n.Node) -> Obj:
    made = run.make("dict", node)
    for name, values in keywords.items():
        add(run, (made,), values, made.made, (Const(name),))
    if rest:
        made.store(REST, rest)
    return made


def add(run: Run, targets: Values, values: Values, event: Event, key: Values = ()) -> None:
    escapes.hand_on(values)
    for target in resolve(targets, imports=False):
        if not isinstance(target, Obj | Unknown) or not run.may_change(target):
            continue
        relevance.note_effect(run, target, values)
        relevance.note_store(run, target.home if isinstance(target, Obj) else target, values)
        target.store(ELEMENT, values)
        if key:
            target.store(KEYS, key)
            target.store(entry_at(key) or REST, values)
        if isinstance(target, Obj):
            target.items = None
            target.growth.append(Growth(event, element=values))
            for held in objects(values):
                held.is_listed = True
            for held in objects(values, *CONTAINERS):
                held.home = held.home or target.home
            for held in objects(values, "queue"):
                held.name = held.name or (target.name and f"{target.name}[...]")
        else:
            escapes.let_out(run, values)


def assign_entry(run: Run, owners: Values, key: Values, values: Values, change: Change) -> None:
    """An entry under a constant key serves as a variable, as in `state["running"] = False`."""
    add(run, owners, values, change, key)
    if (entry := entry_at(key)) is not None:
        for owner in filter(run.may_change, objects(owners, "dict")):
            run.emit(Bind(owner.member(entry), values), change.node)


def absorb(run: Run, target: Obj, source: Values, event: Event, factor: Values | None = None) -> None:
    target.items = None
    if any(isinstance(atom, Suspended) or _is_lazy(atom) for atom in source):

        def collect(values: Values) -> None:
            add(run, (target,), values, run.emit(Change((target,), "append", values), event.node))

        run.iterate(source, event.node, collect)
        return
    if objects(source, "queue"):
        run.op("__iter__", source, event.node)
    is_mapping = target.kind == "dict"
    target.store(ELEMENT, element(run, source) if is_mapping else iterated(run, source))
    target.growth.append(Growth(event, source, factor))


def _is_lazy(atom: Atom) -> bool:
    if isinstance(atom, Unknown):
        return bool(wrapped_by_itertools(atom))
    if isinstance(atom, Obj) and atom.queue_type and atom.queue_type.iteration:
        return True
    return isinstance(atom, Obj) and (atom.kind in ("calls", "enumerate", "zip") or atom.cls is not None)


def wrapped_by_itertools(iterator: Unknown) -> Values:
    call = iterator.origin if isinstance(iterator.origin, Risk) else None
    is_wrapper = call and any(
        isinstance(c, External) and c.name.startswith("itertools.") for c in call.callee
    )
    return call.arguments.get(0) if call and is_wrapper else ()


def copy(run: Run, kind: str, source: Values, node: n.Node) -> Obj:
    made = run.make(kind, node)
    absorb(run, made, source, made.made)
    if len(source) == 1 and isinstance(source[0], Obj) and source[0].kind == "tuple":
        made.items = source[0].items
    return made


def unpacked(run: Run, values: Values, position: int, node: n.Node) -> Values:
    """One part of `a, b = values`. Those of `zip(*rows)` are the columns of the rows."""
    zipped = values[0] if len(values) == 1 else None
    if not isinstance(zipped, Obj) or zipped.kind != "zip" or zipped.arguments.positional:
        return element(run, values, position)
    column = run.make("list", node)
    column.store(ELEMENT, element(run, zipped.arguments.rest, position))
    column.growth.append(Growth(column.made, run.unknown()))
    return (column,)


def combine(run: Run, operator: str, left: Values, right: Values, node: n.Node) -> Values:
    if not objects(left, *CONTAINERS) and operator == "*":
        left, right = right, left
    halves = [made.items for made in objects(left + right, "tuple") if made.items is not None]
    if operator == "+" and len(halves) == len(left + right) == 2:
        return (run.sequence("tuple", halves[0] + halves[1], node),)
    made = run.make(objects(left + right, *CONTAINERS)[0].kind, node)
    absorb(run, made, left, made.made, right if operator == "*" else None)
    if operator == "+":
        absorb(run, made, right, made.made)
    return (made,)


def of_sets(run: Run, operator: str, left: Values, right: Values, node: n.Node) -> Values:
    made = copy(run, "set", left, node)
    made.is_filtered = True
    if operator == "|":
        absorb(run, made, right, made.made)
    return (made,)


def extend(run: Run, targets: Values, source: Values, node: n.Node) -> None:
    change = run.emit(Change(targets, "extend", source), node)
    for target in filter(run.may_change, objects(targets)):
        absorb(run, target, source, change)


def element(run: Run, owners: Values, key: tuple[object] | int | None = None) -> Values:
    """What indexing gives: at a known key or position, or anywhere."""
    found: Values = ()
    for owner in owners:
        if isinstance(owner, Obj) and type(key) is int and _is_known_at(owner, key):
            found = union(found, owner.stored(key))
        elif isinstance(owner, Holder):
            field = ELEMENT if key is None or (isinstance(owner, Obj) and key not in owner.fields) else key
            slot, stored = owner.member(field), owner.stored(field)
            # Constants stay behind the slot, where no branch is decided by them too early.
            known = tuple(atom for atom in stored if not isinstance(atom, Const))
            found = union(found, traced(known, slot) if known else (slot,))
    return found or run.unknown()


def _is_known_at(sequence: Obj, position: int) -> bool:
    """A list such as `[False]` is a cell, which a worker that is interpreted later may change."""
    held = sequence.stored(position) if sequence.items else ()
    return bool(held) and (sequence.kind != "list" or not any(isinstance(atom, Const) for atom in held))


def _is_keyed(atom: Unknown) -> bool:
    return any(
        isinstance(held, Holder) and KEYS in held.fields for held in (atom, *resolve((atom,), imports=False))
    )


def iterated(run: Run, owners: Values) -> Values:
    """What a loop over these gets, which for a dict is its keys."""
    mappings = [*objects(owners, "dict"), *(a for a in owners if isinstance(a, Unknown) and _is_keyed(a))]
    keys = union_all((owner.member(KEYS),) for owner in mappings)
    others = tuple(atom for atom in owners if atom not in mappings)
    return union(keys, element(run, others) if others else ())


def indexed(run: Run, owners: Values, key: Values, node: n.Node) -> Values:
    if all(isinstance(atom, Class) for atom in owners):
        return owners
    if all(isinstance(atom, Obj) and atom.cls and atom.cls.stored("__getitem__") for atom in owners):
        return run.call_method(owners, "__getitem__", given(key), node)
    escapes.show_to(run, owners, key)
    if isinstance(key[0], Derived) and key[0].operator == "slice":
        part = _sliced(run, owners, key[0], node)
        return (part,) if objects(owners, *CONTAINERS) else run.unknown()
    for owner in objects(owners, "dict"):
        if owner.stored(FACTORY) and FACTORY in owner.fields and ELEMENT not in owner.fields:
            add(run, (owner,), run.call(owner.fields[FACTORY], NO_ARGUMENTS, node), owner.made, key)
    entry = entry_at(key)
    is_safe = all(
        isinstance(atom, Obj) and (FACTORY in atom.fields or (entry is not None and atom.items))
        for atom in owners
    ) or (type(entry) is int and all(taken_by(atom) for atom in owners))
    if not is_safe:
        is_table = any(taken_by(atom) for atom in key) and bool(objects(owners, "dict"))
        run.risk(run.danger_of_data if is_table else Danger.LOOKUP, node).table = owners
    return element(run, owners, entry)


def _sliced(run: Run, whole: Values, bounds: Derived, node: n.Node) -> Obj:
    """Its size is known where it leaves out so many at either end."""
    part = copy(run, "list", whole, node)
    part.items = None
    match [getattr(bound[0], "value", ...) if len(bound) == 1 else ... for bound in bounds.operands]:
        case [None | int() as first, None | int() as end, None] if (first or 0) >= 0 and (
            end is None or end < 0
        ):
            part.growth.append(Growth(part.made, factor=const((end or 0) - (first or 0))))
        case _:
            part.is_filtered = True
    return part


def markers_apart(joined: Obj) -> list[Obj]:
    """A list that ends in markers, as `jobs + [None]` does, in two parts that each have their own count."""
    added = [step.element or _elements(step.source) for step in joined.growth]
    if not added or len(added[-1]) != 1 or not (added[-1] == NONE or objects(added[-1], "object")):
        return []
    edge = len(added) - len([*takewhile(added[-1].__eq__, reversed(added))])
    parts = [Obj(joined.kind, joined.made), Obj(joined.kind, joined.made)]
    for part, steps in zip(parts, (slice(edge), slice(edge, None)), strict=True):
        part.growth = joined.growth[steps]
        part.store(ELEMENT, union_all(added[steps]))
    return parts if edge else []


def _elements(source: Values | None) -> Values:
    held = union_all(
        atom.stored(ELEMENT) or (atom.member(ELEMENT),) for atom in source or () if isinstance(atom, Holder)
    )
    return resolve(held, items=False, imports=False)
