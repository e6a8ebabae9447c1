"""Calls of code that is not read, which may do anything with what it is given."""

from __future__ import annotations

from collections.abc import Iterable

from qlint.interpret import escapes, makers, spawning
from qlint.interpret.run import Run
from qlint.library.rows import Where
from qlint.model.events import Danger
from qlint.model.resolve import contents, resolve
from qlint.model.values import (
    ANY_ARGUMENTS,
    CONTAINERS,
    Arguments,
    Atom,
    Const,
    Derived,
    Obj,
    Suspended,
    Values,
    given,
    objects,
)
from qlint.syntax import nodes as n


def opaque(
    run: Run, callee: Values, arguments: Arguments, node: n.Node, danger: Danger = Danger.CALL
) -> Values:
    """A call of unread code."""
    risk = run.risk(danger, node)
    risk.callee, risk.arguments = callee, arguments
    started = [spawning.start_task(run, (a,), node) for a in arguments.atoms() if is_coroutine(a)]
    where = (
        makers.calls_back_on(run, resolve(callee, items=False, imports=False))
        if _has_function(arguments)
        else None
    )
    # `finalize(owner, function, *args)` and its like pass on whatever follows the function.
    for index, values in enumerate(arguments.positional[:-1]):
        for atom in values:
            spawning.offer_callback(run, atom, given(*arguments.positional[index + 1 :]), node, where)
    release(run, arguments.atoms(), node, where)
    return tuple(handle for handles in started for handle in handles) or run.unknown(risk)


def _has_function(arguments: Arguments) -> bool:
    return any(map(spawning.is_callable, arguments.atoms()))


def is_coroutine(atom: Atom) -> bool:
    return isinstance(atom, Suspended) and not atom.is_generator and not atom.started


def lose_track(run: Run, values: Iterable[Atom], node: n.Node) -> None:
    """An operation that is only summed up, such as `hooks += done`, may keep or call what it is given."""
    given_away = [
        atom
        for atom in values
        if spawning.is_callable(atom)
        or (isinstance(atom, Obj) and atom.kind in ("queue", *CONTAINERS) and _leads_to_a_queue(atom))
    ]
    release(run, given_away, node)


def _leads_to_a_queue(made: Obj) -> bool:
    return any(spawning.is_callable(atom) or objects((atom,), "queue") for atom in contents([made], 1))


def release(run: Run, values: Iterable[Atom], node: n.Node, where: Where | None = None) -> None:
    """Hand values to unread code, which may call any function among them."""
    atoms = [atom for atom in values if not isinstance(atom, Const | Derived)]
    if not atoms:
        return
    escapes.hand_on(atoms)
    escapes.let_out(run, atoms)
    for atom in contents(objects(atoms, "tuple", "list", "dict"), 1) + atoms:
        spawning.offer_callback(run, atom, ANY_ARGUMENTS, node, where)
