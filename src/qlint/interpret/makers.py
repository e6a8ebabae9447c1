"""Finds the row that applies to a method, an attribute or a callback, by what made its owner."""

from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.interpret.run import Run
from qlint.library.rows import CallsBack, Library, Makes, MakesCoroutine, Row, Where
from qlint.model.events import Risk
from qlint.model.resolve import resolve
from qlint.model.scopes import Frame, Namespace
from qlint.model.values import Atom, External, Function, Obj, Unknown, Values, objects, type_name
from qlint.syntax import nodes as n

_MEMBERS = frozenset(name.rpartition(".")[2] for name in library.ROWS)
_DECORATORS = frozenset(
    name.rpartition(".")[2]
    for name, row in library.ROWS.items()
    if isinstance(row, CallsBack | MakesCoroutine)
)
_BY_NAME: dict[str, list[Library]] = {}
for _library in library.LIBRARIES:
    for _name in _library.methods:
        _BY_NAME.setdefault(_name, []).append(_library)


def names_of(atom: Atom) -> list[str]:
    """The dotted names that it goes by in the tables: its maker's, with any attributes on the way to it."""
    if isinstance(atom, External):
        return [atom.name]
    if isinstance(atom, Obj):
        return atom.cls.foreign_bases if atom.cls else [type_name(atom)]
    if not isinstance(atom, Unknown):
        return []
    if isinstance(atom.parent, Unknown) or (isinstance(atom.parent, Obj) and atom.parent.cls):
        return [f"{name}.{atom.key}" for name in names_of(atom.parent)]
    callees = atom.origin.callee if isinstance(atom.origin, Risk) else ()
    return [name for callee in callees if callee is not atom for name in names_of(callee)]


def row_of_member(run: Run, owners: Values, name: str) -> Row | None:
    if name in _MEMBERS or run.own_rows:
        for dotted in (f"{maker}.{name}" for owner in owners for maker in names_of(owner)):
            if (row := library.ROWS.get(run.own_rows.get(dotted, dotted))) is not None:
                return row if _applies(run.frame.namespace, library.owner_of(dotted)) else None
    namespace = run.frame.namespace
    for known in _BY_NAME.get(name, ()):
        is_used = known is library.STANDARD or any(map(namespace.index.imports, known.packages))
        if is_used and _applies(namespace, known):
            return known.methods[name]
    return None


def _applies(namespace: Namespace, known: Library | None) -> bool:
    if not known or not known.only_after:
        return True
    names = namespace.module.uses().names
    return any(f".{method}" in names for method in known.only_after)


def usual_name(owners: Values, method: str) -> str:
    """A library may have a name of its own for `put`, `join` or the like."""
    for made in objects(owners):
        row = made.queue_type or library.ROWS.get(type_name(made))
        if isinstance(row, library.QueueType | Makes) and row.renames:
            return dict(row.renames).get(method, method)
    return method


def calls_back_on(run: Run, owners: Values) -> Where | None:
    """Where the library of these callees or objects calls the functions that it is handed."""
    for name in (name for owner in owners for name in names_of(owner)):
        if (known := library.owner_of(name)) and known.calls_back_on and _applies(run.frame.namespace, known):
            return known.calls_back_on
    return None


def caller_of(run: Run, function: Function, instance: Obj | None) -> Where | None:
    """Where a library calls a function that overrides one of its methods, or that it decorates."""
    name = function.node.name
    for base in instance.cls.foreign_bases if instance and instance.cls else ():
        known = library.owner_of(base)
        hooks = known.hooks if known and _applies(function.parent.namespace, known) else {}
        if where := hooks.get(name) or hooks.get(f"{base.rpartition('.')[2]}.{name}"):
            return where
    return next((row.where for row in _decorators(run, function) if isinstance(row, CallsBack)), None)


def yield_awaits(run: Run, function: Function) -> bool:
    if function.yield_awaits is None:
        function.yield_awaits = any(isinstance(row, MakesCoroutine) for row in _decorators(run, function))
    return function.yield_awaits


def _decorators(run: Run, function: Function) -> Iterator[Row | None]:
    names = function.node.decorator_names
    if not names or (_DECORATORS.isdisjoint(names) and not run.own_rows):
        return
    for decorator in function.node.code.decorators:
        named = decorator.callee if isinstance(decorator, n.Call) else decorator
        with run.within(frame=Frame(function.parent.namespace, function.parent, run.clock)):
            found = resolve(run.evaluate(named)) if isinstance(named, n.Name | n.Attribute) else ()
        dotted = (name for atom in found for name in names_of(atom))
        yield from (library.ROWS.get(run.own_rows.get(name, name)) for name in dotted)
