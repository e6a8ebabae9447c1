"""Replaces what stands for a field or a queue's item with what is known to be stored there."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from qlint.model.events import Op, Risk
from qlint.model.scopes import Frame, Namespace
from qlint.model.values import (
    GROUPS,
    ITEM,
    VIEWS,
    Atom,
    Derived,
    Holder,
    Obj,
    Partial,
    Suspended,
    Traced,
    Unknown,
    Values,
    external,
    queue_behind,
)


def resolve(values: Values, *, items: bool = True, imports: bool = True) -> Values:
    """`items` follows a taken item back to the puts. `imports` loads modules that nothing has needed yet."""
    if isinstance(values, Traced) and is_field(values.slot):
        values = (*values, values.slot)
    for atom in values:
        if type(atom) is Unknown and (atom.parent or (items and atom.origin)):
            return _Search(items, imports).resolve(values)
    return tuple(values)


class _Search:
    def __init__(self, items: bool, imports: bool) -> None:
        self._items, self._imports = items, imports
        self._owners: dict[Values, Values] = {}  # each is looked up once, or cycles would take for ever

    def resolve(self, values: Values) -> Values:
        found: dict[Atom, None] = {}
        pending, seen = list(values), set(values)
        for atom in pending:
            sources = self._sources(atom) if isinstance(atom, Unknown) else ()
            if not sources or sources == (atom,):
                found[atom] = None
            for source in sources:
                if source not in seen:
                    seen.add(source)
                    pending.append(source)
        return tuple(found) or tuple(values)

    def _owner(self, values: Values) -> Values:
        if values not in self._owners:
            self._owners[values] = ()
            self._owners[values] = self.resolve(values)
        return self._owners.get(values, ())

    def _sources(self, atom: Unknown) -> Values:
        if isinstance(atom.parent, Unknown):
            return atom.parent.stored(atom.key) or project(self._owner((atom.parent,)), atom.key)
        if atom.parent:
            is_unloaded = isinstance(atom.parent, Namespace) and not self._imports
            return atom.parent.fields.get(atom.key, ()) if is_unloaded else atom.parent.stored(atom.key)
        if self._items and isinstance(atom.origin, Op) and atom.origin.method == "get":
            queues = map(queue_behind, self._owner(atom.origin.receiver))
            return tuple(item for queue in queues if isinstance(queue, Holder) for item in queue.stored(ITEM))
        return ()


def project(values: Values, key: Hashable) -> Values:
    """What the field `key` of these values holds."""
    found: list[Atom] = []
    for atom in values:
        if isinstance(atom, Holder):
            found += atom.stored(key) or _inferred_member(atom, key)
    return tuple(found)


def _inferred_member(owner: Holder, key: Hashable) -> Values:
    """`node = node.next` implies an endless chain of fields that no code names, and that hold nothing."""
    if key in owner.members:
        return (owner.members[key],)
    if isinstance(owner, Unknown) and owner.is_inferred:
        return ()
    owner.member(key).is_inferred = True
    return (owner.member(key),)


def is_field(slot: Unknown) -> bool:
    """Whether `slot` is anything but a function's own variable."""
    return type(slot.parent) is not Frame


def original_of(atom: Atom) -> Values:
    """What `dataclasses.replace()` has copied, if this is its result."""
    call = atom.origin if isinstance(atom, Unknown) else None
    if isinstance(call, Risk) and external("dataclasses.replace") in call.callee:
        return call.arguments.get(0)
    return ()


def taken_by(atom: Atom) -> Op | None:
    """The `get` whose item this is, or is a part of."""
    root = atom.root if isinstance(atom, Unknown) else None
    origin = root.origin if isinstance(root, Unknown) else None
    return origin if isinstance(origin, Op) and origin.method == "get" else None


def ingredients(values: Values) -> Iterator[Atom]:
    """Every atom that a formula is made of, with the variables and fields that they were read from."""
    if isinstance(values, Traced):
        yield values.slot
    for atom in values:
        yield atom
        if isinstance(atom, Derived):
            for operand in atom.operands:
                yield from ingredients(operand)


def contents(values: Iterable[Atom], depth: int = 3) -> list[Atom]:
    """These values and what they hold, down to `depth`."""
    found = dict.fromkeys(values)
    level = list(found)
    for _ in range(depth):
        inner: list[Atom] = []
        for atom in level:
            if type(atom) is Obj and atom.kind not in GROUPS:
                for key, field in atom.fields.items():
                    if key != ITEM and key != VIEWS:
                        inner += field
            elif type(atom) is Partial or type(atom) is Suspended:
                inner += atom.arguments.atoms()
        if not inner:
            break
        level = [atom for atom in dict.fromkeys(inner) if atom not in found]
        found.update(dict.fromkeys(level))
    return list(found)
