"""Interprets assignments to names, attributes and elements."""

from __future__ import annotations

import re

from qlint import library
from qlint.interpret import calls, containers, expressions, names
from qlint.interpret.run import Run
from qlint.model.events import Bind, Change, Event
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Frame
from qlint.model.values import CONTAINERS, Const, External, Holder, Unknown, Values, derived, given, objects
from qlint.syntax import nodes as n

_MAX_LOOKBACK = 60


def execute_assign(run: Run, statement: n.Assign) -> None:
    if statement.value is None:
        return
    target = statement.targets[0]
    read = _old_value_read(run, target, statement.value)
    values = expressions.evaluate(run, statement.value)
    if statement.annotation:
        declare(run, values, statement.annotation)
    for target in statement.targets:
        assign(run, target, values, read)


def _old_value_read(run: Run, target: n.Expr, value: n.Expr) -> Event | None:
    """Where `x = x + 1`, `d[k] = d.get(k, 0) + 1` or `old = x; x = old + 1` reads what it replaces."""
    if not isinstance(value, n.Arithmetic):
        return None
    text = run.frame.namespace.module.text
    written = text[target.start : target.end]
    lookup = written.replace("[", ".get(", 1)[:-1] + "," if written[-1] == "]" else "\0"

    def is_read(node: n.Node) -> bool:
        source = text[node.start : node.end]
        return source == written or source.startswith(lookup)

    if any(map(is_read, value.operands)):
        return run.emit(Event(), value)
    slots = [run.frame.member(operand.id) for operand in value.operands if isinstance(operand, n.Name)]
    for event in reversed(run.place.actor.events[-_MAX_LOOKBACK:]) if slots else ():
        source = event.statement.value if isinstance(event.statement, n.Assign) else None
        if isinstance(event, Bind) and event.slot in slots and source and is_read(source):
            return event
    return None


def execute_update(run: Run, statement: n.AugAssign) -> None:
    old = expressions.evaluate(run, statement.target)
    read = run.emit(Event(), statement)
    change = expressions.evaluate(run, statement.value)
    if objects(old, *CONTAINERS):
        containers.extend(run, old, change, statement)
    else:
        assign(run, statement.target, derived("updated", old, change), read)


def assign(run: Run, target: n.Expr, values: Values, read: Event | None = None) -> None:
    """`read` is where the old value was read, if the new one is worked out from it."""
    change = None
    how = "update" if read else "store"
    if isinstance(target, n.Name):
        owner = names.owner_of(run.frame, target.id)
        if read and owner is not run.frame:
            change = run.emit(Change((owner,), how, values, target.id), target)
        names.bind(run, target.id, values, target)
    elif isinstance(target, n.Attribute):
        owners = expressions.evaluate(run, target.owner)
        expressions.hand_on(values)
        change = run.emit(Change(owners, how, values, target.name), target)
        for atom in owners:
            if isinstance(atom, Holder):
                if isinstance(atom, Frame):
                    atom.stored(target.name)
                names.store(run, atom, target.name, values, target)
                if isinstance(atom, Unknown):
                    expressions.release(run, values, target)
    elif isinstance(target, n.Subscript):
        owners, key = expressions.evaluate(run, target.owner), expressions.evaluate(run, target.index)
        if any(made.cls and made.cls.stored("__setitem__") for made in objects(owners)):
            calls.call_method(run, owners, "__setitem__", given(key, values), target)
        change = run.emit(Change(owners, how, values), target)
        change.key = key
        containers.add(run, owners, values, change, key)
    elif isinstance(target, n.Display):
        count = len(target.parts)
        star = next((i for i, part in enumerate(target.parts) if isinstance(part, n.Prefixed)), count)
        for index, part in enumerate(target.parts):
            if isinstance(part, n.Prefixed):
                assign(run, part.operand, (containers.copy(run, "list", values, part),))
            else:
                assign(run, part, containers.element(run, values, index if index < star else index - count))
    if change:
        change.read = read


def declare(run: Run, values: Values, annotation: n.Expr) -> None:
    """Believe an annotation that says an unknown value is a queue."""
    unknowns = [atom for atom in values if isinstance(atom, Unknown)]
    if unknowns and "Queue" in run.frame.namespace.module.text[annotation.start : annotation.end]:
        kinds = [atom.name for atom in annotated_types(run, annotation) if isinstance(atom, External)]
        found = {library.QUEUE_TYPES[kind] for kind in kinds if kind in library.QUEUE_TYPES}
        for atom in unknowns:
            atom.declared = found.copy().pop() if len(found) == 1 else atom.declared


def annotated_types(run: Run, annotation: n.Expr) -> list[External | Class]:
    """The classes that an annotation allows, without their type arguments."""
    text = run.frame.namespace.module.text[annotation.start : annotation.end].strip("\"'")
    text = re.sub(r"^(?:\w+\.)?(?:Optional|Union)\[(.*)\]$", r"\1", text).replace('"', "").replace("'", "")
    while (bare := re.sub(r"\[[^\[\]]*\]", "", text)) != text:
        text = bare
    found: list[External | Class] = []
    for dotted in re.findall(r"[^\W\d][\w.]*", text):
        first, *rest = dotted.split(".")
        values = names.settle(run, names.read(run, first)) if first != "None" else (Const(None),)
        for name in rest:
            values = expressions.attribute(run, values, name, annotation)
        found += (atom for atom in resolve(values, imports=False) if isinstance(atom, External | Class))
    return found
