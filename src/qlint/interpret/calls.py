"""Interprets calls. A callee that matters is interpreted in place, once for each call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from qlint import library
from qlint.interpret import classes, escapes, functions, invoking, methods, relevance, rows, unread
from qlint.interpret.run import Run
from qlint.library.rows import RunsLoop
from qlint.model.events import Bind, Op
from qlint.model.queues import PROBES
from qlint.model.resolve import resolve, taken_by
from qlint.model.scopes import Class, Namespace, Scope
from qlint.model.values import (
    NONE,
    SIGNALLING,
    Arguments,
    Atom,
    Const,
    Derived,
    External,
    Function,
    Obj,
    Partial,
    Unknown,
    Values,
    const,
    given,
    objects,
    traced,
    union_all,
)
from qlint.syntax import nodes as n


class _Unfollowed(Atom):
    """Whatever else an unknown callee may be, besides the code that is interpreted for it."""

    def __init__(self, callee: Unknown) -> None:
        self.callee = callee


def call(run: Run, callee: Values, arguments: Arguments, node: n.Node) -> Values:
    if len(callee) == 1 and type(callee[0]) is not Const:
        return _call(run, callee[0], arguments, node) or run.unknown()
    atoms = [atom for atom in callee if not isinstance(atom, Const)]
    if not atoms:
        return unread.opaque(run, (), arguments, node)
    if owners := _owners_of_get(atoms):
        return call_method(run, owners, "get", arguments, node)
    return _one_of(run, [partial(_call, run, atom, arguments, node) for atom in atoms], node)


def _owners_of_get(callee: list[Atom]) -> Values:
    """A stored `q.get` is one call, as `q.get()` is, even if `q` may also be something unknown."""
    bound = [atom for atom in callee if isinstance(atom, Unknown)]
    names = {str(atom.key) for atom in bound}
    owners = tuple(atom.parent for atom in bound if isinstance(atom.parent, Obj | Unknown))
    is_plain = names == {"get"} and len(owners) == len(callee) and not any(_defines(o, "get") for o in owners)
    return owners if is_plain and len(objects(owners)) < len(owners) else ()


def _one_of(run: Run, choices: Sequence[Callable[[], Values]], node: n.Node) -> Values:
    """A path that has used a queue by one of the callees knows that the result is that queue's answer."""
    if len(choices) == 1:
        return choices[0]() or run.unknown()
    slot = run.frame.member(("result", run.clock))

    def noting(choice: Callable[[], Values]) -> Values:
        result = choice()
        if result:
            run.emit(Bind(slot, result), node)
        return result

    results = run.either([partial(noting, choice) for choice in choices])
    return traced(results, slot) if any(map(_is_an_answer, results)) else results or run.unknown()


def _is_an_answer(atom: Atom) -> bool:
    origin = getattr(atom, "origin", None)
    return bool(taken_by(atom)) or (isinstance(origin, Op) and origin.method in PROBES)


def _call(run: Run, atom: Atom, arguments: Arguments, node: n.Node) -> Values:
    if isinstance(atom, Function):
        return invoking.call_function(run, atom, arguments, node)
    if isinstance(atom, Partial):
        return call(run, atom.callee, atom.arguments.then(arguments), node)
    if isinstance(atom, Class):
        return classes.instantiate(run, atom, arguments, node)
    if isinstance(atom, External):
        return functions.call(run, atom.name, arguments, node)
    if isinstance(atom, Obj) and atom.kind == "record-type":
        return classes.record(run, atom, arguments, node)
    if isinstance(atom, Obj) and atom.cls and atom.cls.stored("__call__"):
        return call_method(run, (atom,), "__call__", arguments, node)
    if isinstance(atom, Unknown):
        if known := _known(run, atom, arguments):
            return call(run, known, arguments, node)
        if atom.key == "__next__" and atom.parent:
            return functions.call(run, "next", given((atom.parent,)), node)
        if isinstance(atom.parent, Obj | Unknown) and str(atom.key).isidentifier():
            return methods.call(run, (atom.parent,), str(atom.key), arguments, node)
    return unread.opaque(run, (atom.callee if isinstance(atom, _Unfollowed) else atom,), arguments, node)


def _known(run: Run, atom: Unknown, arguments: Arguments) -> Values:
    """The visible code that an unknown callee, such as a job taken from a queue, turns out to be."""
    is_imported = isinstance(atom.root, Namespace)
    wanted = is_imported and (
        run.is_rehearsing
        or run.place.actor.origin.kind == "main"
        or any(relevance.holds_any(run, passed) for passed in arguments.atoms())
        or relevance.may_make_an_item(run)
    )
    found = resolve((atom,), imports=wanted)
    if isinstance(atom.parent, Unknown) and isinstance(atom.key, str):
        owners = resolve((atom.parent,), imports=wanted)
        methods = [run.attribute((o,), atom.key, run.statement) for o in owners if _is_visible(o)]
        found = union_all(methods)
    known = tuple(a for a in found if not isinstance(a, Unknown | Const))
    if not known and (signals := [a for a in found if a is not atom and _is_a_signalling_method(a)]):
        return (*signals, _Unfollowed(atom)) if len(signals) < len(found) else tuple(signals)
    if is_imported or not known:
        return known
    # Whoever fills a queue from outside may send any callable, so the visible ones are not all there is.
    relevant = [a for a in known if relevance.matters(run, a)]
    if relevant == list(known) and _is_from_a_local_queue(run, atom):
        return known
    return (*relevant, _Unfollowed(atom)) if relevant else ()


def _is_a_signalling_method(atom: Atom) -> bool:
    """Such as `slots.release`, kept in an item or a table to be called later."""
    if not isinstance(atom, Unknown) or not isinstance(atom.parent, Obj):
        return False
    return atom.key in library.SIGNAL_METHODS and atom.parent.kind in (*SIGNALLING, "future")


def _is_from_a_local_queue(run: Run, atom: Unknown) -> bool:
    """One that the current function has made and kept to itself."""
    get = getattr(atom.root, "origin", None)
    return isinstance(get, Op) and all(
        isinstance(queue, Obj) and queue.made.place.frame is run.frame and not (queue.home or queue.escaped)
        for queue in get.receiver
    )


def _is_visible(owner: Atom) -> bool:
    return isinstance(owner, Scope | External) or (isinstance(owner, Obj) and owner.cls is not None)


def call_method(run: Run, receiver: Values, name: str, arguments: Arguments, node: n.Node) -> Values:
    if name == "__getattribute__" and len(arguments.positional) == 1:
        return functions.call(run, "getattr", given(receiver).then(arguments), node)
    if any(type(atom) is Derived for atom in receiver):
        receiver = union_all(_behind_formula(run, atom, name) for atom in receiver)
    if name == "__await__":
        escapes.hand_on(receiver)
    choices: list[Callable[[], Values]] = []
    plain: list[Atom] = []
    for atom in receiver:
        if isinstance(atom, Obj) and atom.kind == "super":
            choices.append(partial(classes.call_inherited, run, atom, name, arguments, node))
        elif isinstance(atom, External) and isinstance(
            row := library.ROWS.get(f"{atom.name}.{name}"), RunsLoop
        ):
            choices.append(partial(_on_loop, run, row, atom, arguments, node))
        elif isinstance(atom, Scope | External) or (isinstance(atom, Obj | Unknown) and _defines(atom, name)):
            choices.append(partial(call, run, run.attribute((atom,), name, node), arguments, node))
        elif isinstance(atom, Unknown) and (known := _known(run, atom.member(name), arguments)):
            choices.append(partial(call, run, known, arguments, node))
        elif isinstance(atom, Obj) and atom.kind == "instance" and _defines(atom, "__getattr__"):
            choices.append(partial(_call_delegated, run, atom, name, arguments, node))
        elif atom != NONE[0]:
            plain.append(atom)
    if plain or not choices:
        owners = receiver if len(plain) == len(receiver) else tuple(plain)
        choices.insert(0, partial(methods.call, run, owners, name, arguments, node))
    return _one_of(run, choices, node)


def _behind_formula(run: Run, atom: Atom, method: str) -> Values:
    """Most formulas are numbers or text, but some can be any object."""
    if not isinstance(atom, Derived):
        return (atom,)
    if atom.operator in ("or", "and"):
        return union_all(_behind_formula(run, part, method) for operand in atom.operands for part in operand)
    is_a_path = atom.operator == "/" and method in library.IO_METHODS
    return run.unknown() if is_a_path or atom.operator == "type" or method == "task_done" else (atom,)


def _on_loop(run: Run, row: RunsLoop, loop: External, arguments: Arguments, node: n.Node) -> Values:
    """Which loop it is gets lost in the name of its method."""
    return rows.apply(run, row, (), (loop,), arguments, node) or run.unknown()


def _call_delegated(run: Run, owner: Obj, name: str, arguments: Arguments, node: n.Node) -> Values:
    return call(run, call_method(run, (owner,), "__getattr__", given(const(name)), node), arguments, node)


def _defines(owner: Obj | Unknown, name: str) -> bool:
    return name in owner.fields or (isinstance(owner, Obj) and bool(owner.cls and owner.cls.stored(name)))
