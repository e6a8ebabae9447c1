"""Interprets expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qlint import library
from qlint.interpret import (
    assignments,
    branching,
    classes,
    containers,
    escapes,
    frames,
    loops,
    makers,
    names,
    protocols,
    relevance,
    tasks,
    unpacking,
    unread,
)
from qlint.interpret.run import Run
from qlint.library.rows import Shared
from qlint.model.conditions import evident
from qlint.model.events import Danger, Event, Op, Yield
from qlint.model.resolve import resolve
from qlint.model.scopes import Namespace
from qlint.model.values import (
    CONTAINERS,
    Arguments,
    Atom,
    Const,
    Derived,
    External,
    Holder,
    Obj,
    Unknown,
    Values,
    const,
    derived,
    objects,
    union,
    union_all,
)
from qlint.syntax import nodes as n

_NEGATED = {"is not": "is", "!=": "==", "not in": "in"}
_DIVISIONS = ("/", "//")


def evaluate(run: Run, node: n.Expr) -> Values:
    return _EVALUATE[type(node)](run, node) or run.unknown()


def _name(run: Run, node: n.Name) -> Values:
    values = names.read(run, node.id)
    return names.settle(run, values) if isinstance(values[0], Unknown) else values


def attribute(run: Run, owners: Values, name: str, node: n.Node) -> Values:
    if len(owners) == 1:
        return _attribute(run, owners[0], name, node)
    return union_all(_attribute(run, owner, name, node) for owner in owners)


def _attribute(run: Run, owner: Atom, name: str, node: n.Node) -> Values:
    if isinstance(owner, Namespace | External):
        return names.module_attribute(run, owner, name)
    if isinstance(owner, Unknown):
        if owner.is_unbound and owner.key == "queue" and name[0].isupper():
            return names.module_attribute(run, External("queue"), name)
        if name in library.SHARED_ATTRIBUTES and _has_shared_state(run, owner, name):
            return (_shared_state(run, node),)
        return names.settle(run, names.field(owner, name))
    return classes.attribute(run, owner, name, node) if isinstance(owner, Holder) else ()


def _has_shared_state(run: Run, owner: Unknown, name: str) -> bool:
    owners = resolve((owner,), items=False)
    row = makers.row_of_member(run, owners, name)
    if not isinstance(row, Shared):
        return False
    is_made = any(f"{maker}.{name}" in library.ROWS for atom in owners for maker in makers.names_of(atom))
    return (
        is_made or owner.key in row.owners or not library.SHARED_ATTRIBUTES[name].isdisjoint(owner.annotation)
    )


def _shared_state(run: Run, node: n.Node) -> Obj:
    if not run.shared_state:
        run.shared_state = run.make("state", node)
        run.shared_state.born = 0
    return run.shared_state


def _subscript(run: Run, node: n.Subscript) -> Values:
    owners = evaluate(run, node.owner)
    if all(isinstance(atom, External) and atom.name in library.KINDS for atom in owners):
        return owners
    return containers.indexed(run, owners, evaluate(run, node.index), node)


def _call(run: Run, node: n.Call) -> Values:
    if isinstance(node.callee, n.Attribute):
        receiver = evaluate(run, node.callee.owner)
        return run.call_method(receiver, node.callee.name, arguments(run, node), node)
    return run.call(evaluate(run, node.callee), arguments(run, node), node)


def arguments(run: Run, node: n.Call) -> Arguments:
    positional: list[Values] = []
    keywords: dict[str, Values] = {}
    rest: Values = ()
    for argument in node.args:
        if isinstance(argument, n.Prefixed) and argument.prefix == "*":
            spread = unpacking.spread(run, evaluate(run, argument.operand), argument)
            positional += spread.positional
            rest = union(rest, spread.rest)
        else:
            positional.append(_argument(run, argument))
    for name, argument in node.keywords:
        values = _argument(run, argument)
        if name:
            keywords[name] = values
        else:
            named = unpacking.spread_keywords(run, values)
            keywords.update(named.keywords)
            rest = union(rest, named.rest)
    return Arguments(tuple(positional), keywords, rest)


def _argument(run: Run, node: n.Expr) -> Values:
    values = evaluate(run, node)
    if type(node) is n.Call:
        run.results[node] = values
    return values


def _prefixed(run: Run, node: n.Prefixed) -> Values:
    function = run.frame.function
    if node.prefix == "await" or (node.prefix == "yield" and function and function.yield_awaits):
        run.awaited = node.operand
        return tasks.wait(run, evaluate(run, node.operand), node)
    values = evaluate(run, node.operand)
    if node.prefix == "not":
        return derived("not", values)
    if node.prefix == "yield":
        _yield(run, values, node)
    elif node.prefix == "yield from":
        if any(map(_is_yet_to_be_awaited, values)):
            return tasks.wait(run, values, node)
        run.iterate(values, node, lambda element: _yield(run, element, node))
    return ()


def _is_yet_to_be_awaited(atom: Atom) -> bool:
    """`yield from` awaits a call in a generator-based coroutine. Elsewhere it unpacks a batch."""
    op = atom.origin if isinstance(atom, Unknown) else None
    if not isinstance(op, Op) or op.is_awaited:
        return False
    kinds = (made.queue_type for made in objects(resolve(op.receiver, items=False, imports=False)))
    return all(kind.family == "asyncio" for kind in kinds if kind)


def _yield(run: Run, values: Values, node: n.Node) -> None:
    escapes.hand_on(values)
    if run.frame.on_yield:
        run.frame.on_yield(values)
    elif run.place.actor.called_on == "lifespan":
        # The application serves here. No request's error comes this way.
        run.emit(Event(), node).suspends = True
        run.shutdown = run.emit(Event(), node)
        escapes.let_out(run, values)
    else:
        run.emit(Yield(values), node).suspends = True
        escapes.let_out(run, values)


def _arithmetic(run: Run, node: n.Arithmetic) -> Values:
    result = evaluate(run, node.operands[0])
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        right = evaluate(run, operand)
        if operator in ("+", "*") and objects(result + right, *CONTAINERS):
            result = containers.combine(run, operator, result, right, node)
            continue
        if operator in ("|", "-", "&") and objects(result, "set"):
            result = containers.of_sets(run, operator, result, right, node)
            continue
        if operator in _DIVISIONS and not all(isinstance(atom, Const) and atom.value for atom in right):
            run.risk(run.danger_of_data if _is_data(right) else Danger.LOOKUP, node)
        if operator != "%":
            unread.lose_track(run, (*result, *right), node)
        result = derived(operator, result, right)
    return result


def _is_data(values: Values) -> bool:
    """Whether a divisor varies with the input, as opposed to a setting or a length."""
    return any(
        (isinstance(atom, Unknown) and isinstance(atom.root, Unknown))
        or (isinstance(atom, Const) and not atom.value)
        or (isinstance(atom, Derived) and atom.operator == "-" and _is_data(atom.operands[0]))
        for atom in values
    )


def _comparison(run: Run, node: n.Comparison) -> Values:
    operands = [evaluate(run, operand) for operand in node.operands]
    links = []
    for operator, left, right, at in zip(
        node.operators, operands, operands[1:], node.operands[1:], strict=False
    ):
        if not operator.startswith("is"):
            escapes.show_to(run, left, right)
            escapes.show_to(run, right, left)
        if operator.endswith("in"):
            protocols.imply(run, right, ("__contains__",), at, left)
        if operator.endswith("in") and objects(right, "queue"):
            run.op("__contains__", right, node)
        link = derived(_NEGATED.get(operator, operator), left, right)
        links.append(derived("not", link) if operator in _NEGATED else link)
    return links[0] if len(links) == 1 else derived("and", *links)


def _logic(run: Run, node: n.Logic) -> Values:
    """`a or b` is one of its operands where they are objects, and otherwise a formula."""
    operator, ends, operands = node.operators[0], [], []
    for operand in node.operands:
        values = evaluate(run, operand)
        if evident(values) is not (operator == "and") or operand is node.operands[-1]:
            operands.append(values)
        if operand is node.operands[-1] or evident(values) is (operator == "or"):
            break
        holds, fails = branching.assume(run, values, operand)
        ends.append(holds if operator == "or" else fails)
        run.restore(fails if operator == "or" else holds)
    run.merge([*ends, run.save()])
    if len(operands) == 1:
        return operands[0]
    is_formula = all(
        isinstance(atom, Const | Unknown | Derived) and not relevance.is_concurrent(atom)
        for values in operands
        for atom in values
    )
    return derived(operator, *operands) if is_formula else tuple(union_all(operands))


def _conditional(run: Run, node: n.Conditional) -> Values:
    ends, results = [], []
    for side, value in zip(branching.branch(run, node.test), (node.then, node.otherwise), strict=True):
        run.restore(side)
        if run.tails:
            results.append(evaluate(run, value))
        ends.append(run.save())
    run.merge(ends)
    return union_all(results)


def _walrus(run: Run, node: n.Walrus) -> Values:
    values = evaluate(run, node.value)
    assignments.assign(run, node.target, values)
    return values


def _display(run: Run, node: n.Display) -> Values:
    if node.kind in library.CONTAINER_TYPES:
        return containers.display(run, node)
    parts = [evaluate(run, part) for part in node.parts]
    for values, part in zip(parts, node.parts, strict=True) if node.kind == "text" else ():
        protocols.imply(run, values, protocols.TEXT, part)
    return derived(node.kind, *parts)


_EVALUATE: dict[type, Callable[[Run, Any], Values]] = {
    n.Name: _name,
    n.Constant: lambda run, node: const(node.value),
    n.Attribute: lambda run, node: attribute(run, evaluate(run, node.owner), node.name, node),
    n.Subscript: _subscript,
    n.Call: _call,
    n.Prefixed: _prefixed,
    n.Display: _display,
    n.Mapping: lambda run, node: containers.mapping(run, node),
    n.Arithmetic: _arithmetic,
    n.Comparison: _comparison,
    n.Logic: _logic,
    n.Conditional: _conditional,
    n.Walrus: _walrus,
    n.Comprehension: lambda run, node: loops.comprehension(run, node),
    n.Lambda: lambda run, node: (frames.define(run, node.function),),
}
