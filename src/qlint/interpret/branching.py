"""Interprets tests, and splits the flow on them."""

from __future__ import annotations

from qlint.interpret import protocols, relevance
from qlint.interpret.flow import Snapshot
from qlint.interpret.run import Run
from qlint.model.conditions import evident, is_instance
from qlint.model.events import Assume, Op
from qlint.model.locks import lock_identity
from qlint.model.resolve import ingredients
from qlint.model.values import (
    Derived,
    Unknown,
    Values,
    objects,
)
from qlint.syntax import nodes as n


def branch(run: Run, test: n.Expr, tested: list[Values] | None = None) -> tuple[Snapshot, Snapshot]:
    """Interpret a test, and return where things stand when it holds and when it fails."""
    if isinstance(test, n.Prefixed) and test.prefix == "not":
        fails, holds = branch(run, test.operand, tested)
        return holds, fails
    test = _one_class_at_a_time(test)
    if isinstance(test, n.Logic):
        is_and, decided = test.operators[0] == "and", []
        for operand in test.operands:
            holds, fails = branch(run, operand, tested)
            decided.append(fails if is_and else holds)
            run.restore(holds if is_and else fails)
        last = run.save()
        run.merge(decided)
        return (last, run.save()) if is_and else (run.save(), last)
    values = run.evaluate(test)
    values = protocols.imply(run, values, protocols.TRUTH, test) or values
    if tested is not None:
        tested.append(values)
    holds, fails = assume(run, values, test)
    if isinstance(test, n.Call):
        return _narrowed(test, values, holds, True), _narrowed(test, values, fails, False)
    return holds, fails


def _one_class_at_a_time(test: n.Expr) -> n.Expr:
    """`isinstance(x, A | B)` as two tests, so that each agrees with a later test for that class alone."""
    if not isinstance(test, n.Call) or not _tested_for_class(test) or len(test.args) != 2:
        return test
    subject, classes = test.args
    if isinstance(classes, n.Arithmetic) and set(classes.operators) == {"|"}:
        options = classes.operands
    else:
        options = classes.parts if isinstance(classes, n.Display) and classes.kind == "tuple" else []
    if len(options) < 2 or any(isinstance(option, n.Prefixed) for option in options):
        return test
    checks: list[n.Expr] = [n.Call(test.callee, [subject, option], []) for option in options]
    for check in checks:
        check.start, check.end = test.start, test.end
    return n.Logic(checks, ["or"] * (len(checks) - 1))


def _tested_for_class(test: n.Call) -> n.Name | None:
    is_check = isinstance(test.callee, n.Name) and test.callee.id == "isinstance" and test.args
    return test.args[0] if is_check and isinstance(test.args[0], n.Name) else None


def assume(run: Run, values: Values, node: n.Node) -> tuple[Snapshot, Snapshot]:
    start, known = run.save(), evident(values)
    if known is not None:
        run.frame.has_dead_branch |= not isinstance(node, n.Constant)
        never = start._replace(tails=[])
        return (start, never) if known else (never, start)
    _note_buffers(run, values)
    sides = []
    for holds in (True, False):
        run.tails = start.tails
        run.emit(Assume(values, holds), node)
        sides.append(Snapshot(run.tails, start.variables, start.locks if holds else _if_refused(run, values)))
    return sides[0], sides[1]


def _note_buffers(run: Run, tested: Values) -> None:
    """A deque that a waiting worker tests is its queue, wherever the items are taken out."""
    if run.place.actor.is_spawned and relevance.is_waiting(run):
        for home in filter(None, (buffer.home for buffer in objects(ingredients(tested), "deque"))):
            relevance.note_holder(run, home)


def _if_refused(run: Run, tested: Values) -> Values:
    """The locks that are held where the test fails: an `acquire()` that returns False has taken none."""
    attempts = (atom.origin for atom in tested if isinstance(atom, Unknown) and isinstance(atom.origin, Op))
    refused = [lock for op in attempts if op.method == "acquire" for lock in lock_identity(op.receiver)]
    return tuple(lock for lock in run.locks if lock not in refused) if refused else run.locks


def _narrowed(test: n.Call, values: Values, side: Snapshot, holds: bool) -> Snapshot:
    """After `isinstance(name, ...)`, each side keeps only the objects that can be there."""
    check = values[0]
    subject = _tested_for_class(test)
    if not subject or not isinstance(check, Derived) or len(check.operands) != 2:
        return side
    atoms = side.variables.get(subject.id, ())
    kept = tuple(atom for atom in atoms if is_instance(atom, check.operands[1]) is not (not holds))
    if len(kept) == len(atoms):
        return side
    return side._replace(variables={**side.variables, subject.id: kept or (Unknown(0),)})
