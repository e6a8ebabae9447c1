"""Interprets statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from qlint import library
from qlint.interpret import assignments, classes, contexts, expressions, loops, names
from qlint.interpret.run import Run
from qlint.model.events import Bind, Change, Danger, Lineage
from qlint.model.reading.queue_uses import touches_queues
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Scope
from qlint.model.values import NONE, Atom, External, Function, Obj, Unknown, Values, external
from qlint.syntax import nodes as n

RETURNED = "<return>"
_MAX_DATA = 3000  # characters in a table of constants that is still worth reading


def execute(run: Run, block: Sequence[n.Stmt]) -> None:
    for statement in block:
        if not run.tails:
            return
        run.statement = statement
        _EXECUTE[type(statement)](run, statement)


def execute_item(run: Run, scope: Scope, item: n.Item) -> None:
    scope.executed.add(item)
    module = scope.module
    if not isinstance(item, n.Chunk):
        execute(run, [item])
    elif (
        item.end - item.start < _MAX_DATA
        or module.code.find("import", item.start, item.end) >= 0
        or item in run.relevance(scope.namespace).hot
    ):
        execute(run, item.code.body)


def _simple(run: Run, statement: n.Simple) -> None:
    keyword, operands = statement.keyword, statement.operands
    if keyword == "":
        expressions.evaluate(run, operands[0])
    elif keyword == "return":
        values = expressions.evaluate(run, operands[0]) if operands else NONE
        expressions.hand_on(values)
        give_back(run, values, statement)
    elif keyword in ("break", "continue"):
        run.jump(keyword)
    elif keyword == "raise":
        _raise(run, statement)
    elif keyword == "assert":
        expressions.evaluate(run, operands[0])
        run.risk(Danger.LOOKUP, statement, library.lineage("AssertionError"))
    elif keyword == "del" and isinstance(operands[0], n.Subscript):
        run.emit(Change(expressions.evaluate(run, operands[0].owner), "remove"), statement)
    elif keyword == "...":
        run.risk(Danger.STAND_IN, statement)


def give_back(run: Run, values: Values, node: n.Node) -> None:
    if run.tails:
        frame = run.frame
        # Kept as it is where there is only one, so that it is still known where it was read from.
        frame.fields[RETURNED] = frame.stored(RETURNED) + tuple(values) if frame.stored(RETURNED) else values
        run.emit(Bind(frame.member(RETURNED), values), node)
        run.jump("return")


def _raise(run: Run, statement: n.Simple) -> None:
    raised = expressions.evaluate(run, statement.operands[0]) if statement.operands else ()
    caught = run.place.caught
    if caught and all(isinstance(atom, Obj) and atom.kind == "caught" for atom in raised):
        exception = library.ANY_ERROR if caught[0] in library.ANY_ERROR else library.lineage(caught[0])
        run.throw(exception, statement).is_rethrow = True
    else:
        run.throw(exception_lineage(raised[0]) if raised else library.ANY_ERROR, statement)


def exception_lineage(atom: Atom) -> Lineage:
    cls = atom.cls if isinstance(atom, Obj) else atom
    if isinstance(cls, Class):
        inherited = [name for base in cls.foreign_bases for name in library.lineage(base)]
        return (*(known.name for known in cls.lineage), *inherited)
    if isinstance(atom, External):
        return library.lineage(atom.name)
    if isinstance(atom, Obj) and atom.kind == "error":
        return library.lineage(atom.name)
    return library.ANY_ERROR


def caught_names(values: Values) -> Lineage:
    found: list[str] = []
    for atom in resolve(values, imports=False):
        if isinstance(atom, Obj) and atom.items:
            found += (name for item in atom.items for name in caught_names(item))
        else:
            found.append(atom.name if isinstance(atom, External | Class | Unknown) and atom.name else "?")
    return tuple(found)


def _if(run: Run, statement: n.If) -> None:
    ends = []
    for test, body in statement.branches:
        # A comment on an `elif` line belongs to that line's test.
        run.statement = statement if test is statement.branches[0][0] else test
        holds, fails = expressions.branch(run, test)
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
            caught = expressions.evaluate(run, handler.caught) if handler.caught else _EVERYTHING
            handlers.append((caught_names(caught), partial(handle, handler)))
        otherwise = partial(execute, run, statement.otherwise)
        run.attempt(partial(execute, run, statement.body), handlers, statement, otherwise)

    body = attempt if statement.handlers else partial(execute, run, statement.body)
    if statement.cleanup:
        run.protect(body, partial(execute, run, statement.cleanup), statement)
    else:
        body()


def define(run: Run, node: n.FunctionDef) -> Values:
    function = Function(node, run.frame)
    is_nested = not isinstance(run.frame, Class) and node not in getattr(run.frame, "executed", ())
    if is_nested and not run.is_scratch and touches_queues(run.frame.namespace.module, node):
        run.closures.append(function)
    return (function,)


def is_plain_definition(node: n.FunctionDef) -> bool:
    """As opposed to an overload or a property's setter, which leave the name as it was."""
    return not node.decorator_names or {"overload", "setter", "deleter"}.isdisjoint(node.decorator_names)


def _function(run: Run, node: n.FunctionDef) -> None:
    if is_plain_definition(node):
        names.bind(run, node.name, define(run, node), node)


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
