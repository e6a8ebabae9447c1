"""Interprets assignments to names, attributes and elements."""

from __future__ import annotations

from qlint.interpret import containers, declarations, escapes, makers, names, protocols, spawning, unread
from qlint.interpret.run import Run
from qlint.library.rows import CallsBack, Where
from qlint.model.events import Change, Event
from qlint.model.resolve import resolve
from qlint.model.scopes import Frame
from qlint.model.values import (
    CONTAINERS,
    Derived,
    External,
    Holder,
    Obj,
    Unknown,
    Values,
    derived,
    given,
    objects,
    traced,
    union,
)
from qlint.syntax import nodes as n


def execute_assign(run: Run, statement: n.Assign) -> None:
    if statement.value is None:
        return
    target = statement.targets[0]
    read = _old_value_read(run, target, statement.value)
    values = run.evaluate(statement.value)
    if statement.annotation:
        declarations.declare(run, values, statement.annotation, statement)
    for target in statement.targets:
        assign(run, target, values, read)
        if isinstance(target, n.Name) and run.tails:
            run.frame.copies[target.id] = (statement.value, run.tails[0])


def _old_value_read(run: Run, target: n.Expr, value: n.Expr) -> Event | None:
    """Where `x = x + 1` or `d[k] = d.get(k, 0) + 1` reads what it replaces, also by way of a variable."""
    earlier = None
    if isinstance(value, n.Name):
        value, earlier = run.frame.copies.get(value.id, (value, None))
    if not isinstance(value, n.Arithmetic):
        return None
    if any(_reads(operand, target) for operand in value.operands):
        return earlier or run.emit(Event(), value)
    copies = (run.frame.copies.get(operand.id) for operand in value.operands if isinstance(operand, n.Name))
    return next((event for source, event in filter(None, copies) if _reads(source, target)), None)


def _reads(node: n.Expr, target: n.Expr) -> bool:
    if (
        isinstance(node, n.Call)
        and isinstance(node.callee, n.Attribute)
        and node.callee.name == "get"
        and node.args
    ):
        node = n.Subscript(node.callee.owner, node.args[0])
    return n.are_alike(node, target)


def execute_update(run: Run, statement: n.AugAssign) -> None:
    target = statement.target
    parts = _parts(run, target)
    if isinstance(target, n.Attribute):
        old = run.attribute(parts[0], target.name, target) or run.unknown()
    else:
        old = (
            containers.indexed(run, *parts, target)
            if isinstance(target, n.Subscript)
            else run.evaluate(target)
        )
    read = run.emit(Event(), statement)
    change = run.evaluate(statement.value)
    if objects(old, *CONTAINERS):
        containers.extend(run, old, change, statement)
    else:
        unread.lose_track(run, change, statement)
        _store(run, target, parts, derived("updated", old, change), read)


def _parts(run: Run, target: n.Expr) -> tuple[Values, Values]:
    """The owner and the index of a target, which `+=` evaluates only once."""
    owners = run.evaluate(target.owner) if isinstance(target, n.Attribute | n.Subscript) else ()
    return owners, run.evaluate(target.index) if isinstance(target, n.Subscript) else ()


def _detach_copies(frame: Frame, field: Unknown) -> None:
    """After `thread, self.thread = self.thread, None`, the variable no longer says what the field does."""
    for name, values in frame.variables.items():
        if getattr(values, "slot", None) is field or values == (field,):
            frame.variables[name] = traced(union(values, (field,)), frame.member(name))


def _calls_back_on(run: Run, owner: Unknown, attribute: str, values: Values) -> Where | None:
    if not any(map(spawning.is_callable, values)):
        return None
    owners = resolve((owner,), items=False, imports=False)
    row = makers.row_of_member(run, owners, attribute)
    return row.where if isinstance(row, CallsBack) else makers.calls_back_on(run, owners)


def assign(run: Run, target: n.Expr, values: Values, read: Event | None = None) -> None:
    """`read` is where the old value was read, if the new one is worked out from it."""
    _store(run, target, _parts(run, target), values, read)


def _store(
    run: Run, target: n.Expr, parts: tuple[Values, Values], values: Values, read: Event | None
) -> None:
    change, (owners, key) = None, parts
    how = "update" if read else "store"
    if any(type(owner) is Derived for owner in owners):
        unread.lose_track(run, values, target)
    if isinstance(target, n.Name):
        owner = names.owner_of(run.frame, target.id)
        if read and owner is not run.frame:
            change = run.emit(Change((owner,), how, values, target.id), target)
        names.bind(run, target.id, values, target)
    elif isinstance(target, n.Attribute):
        escapes.hand_on(values)
        change = run.emit(Change(owners, how, values, target.name), target)
        for atom in owners:
            if isinstance(atom, Obj):
                protocols.set_property(run, atom, target.name, values, target)
            if isinstance(atom, Holder):
                if isinstance(atom, Frame):
                    atom.stored(target.name)
                _detach_copies(run.frame, atom.member(target.name))
                names.store(run, atom, target.name, values, target)
                if isinstance(atom, Unknown):
                    unread.release(run, values, target, _calls_back_on(run, atom, target.name, values))
            elif isinstance(atom, External):
                unread.release(run, values, target)
    elif isinstance(target, n.Subscript):
        if any(made.cls and made.cls.stored("__setitem__") for made in objects(owners)):
            run.call_method(owners, "__setitem__", given(key, values), target)
        change = run.emit(Change(owners, how, values), target)
        change.key = key
        containers.assign_entry(run, owners, key, values, change)
        if any(isinstance(atom, External) for atom in owners):
            unread.release(run, values, target)
    elif isinstance(target, n.Display):
        count = len(target.parts)
        star = next((i for i, part in enumerate(target.parts) if isinstance(part, n.Prefixed)), count)
        for index, part in enumerate(target.parts):
            if isinstance(part, n.Prefixed):
                assign(run, part.operand, (containers.copy(run, "list", values, part),))
            else:
                position = index if index < star else index - count
                assign(run, part, containers.unpacked(run, values, position, part))
    if change:
        change.read = read
