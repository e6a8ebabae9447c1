"""Interprets statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from qlint import library
from qlint.interpret import (
    assignments,
    branching,
    classes,
    contexts,
    errors,
    escapes,
    frames,
    invoking,
    loops,
    names,
    protocols,
)
from qlint.interpret.run import Run
from qlint.model.events import Change, Danger
from qlint.model.resolve import contents
from qlint.model.scopes import Class
from qlint.model.values import NONE, Obj, external
from qlint.syntax import nodes as n


def execute(run: Run, block: Sequence[n.Stmt]) -> None:
    for statement in block:
        if not run.tails:
            return
        run.statement = statement
        _EXECUTE[type(statement)](run, statement)


def _simple(run: Run, statement: n.Simple) -> None:
    keyword, operands = statement.keyword, statement.operands
    if keyword == "":
        values = run.evaluate(operands[0])
        if isinstance(operands[0], n.Comprehension):
            escapes.drop(contents(values, 1))
    elif keyword == "return":
        values = run.evaluate(operands[0]) if operands else NONE
        escapes.hand_on(values)
        frames.give_back(run, values, statement)
    elif keyword in ("break", "continue"):
        run.jump(keyword)
    elif keyword == "raise":
        _raise(run, statement)
    elif keyword == "assert":
        run.evaluate(operands[0])
        run.risk(Danger.LOOKUP, statement, library.lineage("AssertionError"))
    elif keyword == "del" and isinstance(operands[0], n.Subscript):
        owners = run.evaluate(operands[0].owner)
        key = run.evaluate(operands[0].index)
        escapes.show_to(run, owners, key)
        protocols.imply(run, owners, ("__delitem__",), operands[0], key)
        run.emit(Change(owners, "remove"), statement)
    elif keyword == "...":
        run.risk(Danger.STAND_IN, statement)


def _raise(run: Run, statement: n.Simple) -> None:
    raised = run.evaluate(statement.operands[0]) if statement.operands else ()
    caught = run.place.caught
    if caught and all(isinstance(atom, Obj) and atom.kind == "caught" for atom in raised):
        exception = library.ANY_ERROR if caught[0] in library.ANY_ERROR else library.lineage(caught[0])
        run.throw(exception, statement).is_rethrow = True
    else:
        run.throw(errors.exception_lineage(raised[0]) if raised else library.ANY_ERROR, statement)


def _if(run: Run, statement: n.If) -> None:
    ends = []
    for test, body in statement.branches:
        # A comment on an `elif` line belongs to that line's test.
        run.statement = statement if test is statement.branches[0][0] else test
        holds, fails = branching.branch(run, test)
        run.restore(holds)
        execute(run, body)
        ends.append(run.save())
        run.restore(fails)
        if not run.tails:
            break
    execute(run, statement.otherwise)
    run.merge([*ends, run.save()])


def _try(run: Run, statement: n.Try) -> None:
    def handle(handler: n.Handler) -> None:
        if handler.name:
            names.bind(run, handler.name, (run.make("caught", statement),), statement)
        execute(run, handler.body)

    def attempt() -> None:
        handlers = []
        for handler in statement.handlers:
            caught = run.evaluate(handler.caught) if handler.caught else _EVERYTHING
            handlers.append((errors.caught_names(caught), partial(handle, handler)))
        otherwise = partial(execute, run, statement.otherwise)
        run.attempt(partial(execute, run, statement.body), handlers, statement, otherwise)

    body = attempt if statement.handlers else partial(execute, run, statement.body)
    if statement.cleanup:
        run.protect(body, partial(execute, run, statement.cleanup), statement)
    else:
        body()


def _function(run: Run, node: n.FunctionDef) -> None:
    if names.is_plain_definition(node):
        function = frames.define(run, node)
        names.bind(run, node.name, (function,), node)
        if node.decorator_names and not isinstance(run.frame, Class) and not run.is_rehearsing:
            invoking.register(run, function)


_EVERYTHING = (external("BaseException"),)
_EXECUTE: dict[type, Callable[[Run, Any], None]] = {
    n.Simple: _simple,
    n.If: _if,
    n.Try: _try,
    n.FunctionDef: _function,
    n.ClassDef: lambda run, node: classes.define(run, node),
    n.Assign: lambda run, node: assignments.execute_assign(run, node),
    n.AugAssign: lambda run, node: assignments.execute_update(run, node),
    n.Import: lambda run, node: names.execute_import(run, node),
    n.While: lambda run, node: loops.execute_while(run, node),
    n.For: lambda run, node: loops.execute_for(run, node),
    n.With: lambda run, node: contexts.execute_with(run, node),
}
