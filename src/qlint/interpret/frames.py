"""Walks the body of a function in place, once for each call."""

from __future__ import annotations

from collections.abc import Callable

from qlint import library
from qlint.interpret import budgets, containers, declarations, escapes
from qlint.interpret.flow import Landing
from qlint.interpret.run import Run
from qlint.model.events import Bind, Event
from qlint.model.scopes import Class, Frame
from qlint.model.values import (
    NONE,
    Arguments,
    External,
    Function,
    Obj,
    Suspended,
    Unknown,
    Values,
    traced,
)
from qlint.syntax import nodes as n

RETURNED = "<return>"
SOME_LOOP = "an event loop that unread code runs"


def resume(run: Run, suspended: Suspended, node: n.Node, on_yield: Callable[[Values], None] | None) -> Values:
    suspended.started = True
    return enter(run, suspended.function, suspended.arguments, node, on_yield)


def child_frame(run: Run, function: Function) -> Frame:
    frame = Frame(function.parent.namespace, function.parent, run.clock)
    frame.caller, frame.depth = run.frame, run.frame.depth + 1
    return frame


def enter(
    run: Run,
    function: Function,
    arguments: Arguments,
    node: n.Node,
    on_yield: Callable[[Values], None] | None = None,
) -> Values:
    code = function.node.code
    frame = child_frame(run, function)
    frame.function, frame.receiver, frame.on_yield = function, arguments.get(0), on_yield
    frame.call, is_repeat = run.stamp(Event(), node), function.node in run.entered
    frame.local_names = code.assigned | {parameter.name for parameter in code.parameters}
    frame.outer_names = dict(code.outer_names)
    if not run.is_rehearsing:
        run.entered.add(function.node)
        run.entered_on.update((function.node, atom) for atom in frame.receiver)
    returns = Landing("return", run.clock)
    with run.within(frame=frame, exits=(returns,)), budgets.repeating(run, is_repeat):
        _bind_parameters(run, function.node, arguments)
        run.execute(code.body)
        give_back(run, NONE, function.node)
        run.merge(returns.arrivals)
    budgets.note_return(run, frame)
    if frame.has_dead_branch and not run.is_rehearsing:
        run.with_dead_branch.add(function.node)
    returned = frame.stored(RETURNED)
    if len(returns.arrivals) > 1 and returned:
        return traced(tuple(dict.fromkeys(returned)), frame.member(RETURNED))
    return returned or run.unknown()


def _bind_parameters(run: Run, definition: n.FunctionDef, arguments: Arguments) -> None:
    frame = run.frame
    positional, keywords = list(arguments.positional), dict(arguments.keywords)
    for parameter in definition.code.parameters:
        values: Values
        if parameter.kind == "*":
            made = run.sequence("tuple", positional, definition)
            if arguments.rest:
                made.kind, made.items, made.arguments = (
                    "arguments",
                    None,
                    Arguments((*positional,), {}, arguments.rest),
                )
                made.store("*", arguments.rest)
            values, positional = (made,), []
        elif parameter.kind == "**":
            values = (containers.keyword_dict(run, keywords, arguments.rest and run.unknown(), definition),)
        elif positional and not parameter.kind:
            values = positional.pop(0)
        elif parameter.name in keywords:
            values = keywords.pop(parameter.name)
        elif parameter.default and not arguments.rest:
            values = run.evaluate(parameter.default)
        else:
            values = _unsupplied(run, parameter, arguments.rest, definition)
        if parameter.annotation:
            declarations.declare(run, values, parameter.annotation, definition)
        frame.variables[parameter.name] = values
        frame.store(parameter.name, values)


def _unsupplied(run: Run, parameter: n.Parameter, rest: Values, node: n.Node) -> Values:
    """What an unread caller passes."""
    if known := tuple(atom for atom in rest if isinstance(atom, Obj)):
        return known
    if parameter.annotation and (example := declarations.example_for(run, parameter.annotation, node)):
        return (example,)
    atom = Unknown(0)
    atom.is_parameter, atom.name = True, parameter.name
    atom.annotation = tuple(dotted[-1] for dotted in parameter.annotation)
    if parameter.default:
        atom.default = run.evaluate(parameter.default)
    if any(isinstance(default, External) and default.name in library.QUEUE_TYPES for default in atom.default):
        return atom.default  # another class in its place is a queue too
    return (atom, *(made for made in atom.default if isinstance(made, Obj) and made.kind == "queue"))


def give_back(run: Run, values: Values, node: n.Node) -> None:
    if run.tails:
        frame = run.frame
        # Kept as it is where there is only one, so that it is still known where it was read from.
        frame.fields[RETURNED] = frame.stored(RETURNED) + tuple(values) if frame.stored(RETURNED) else values
        run.emit(Bind(frame.member(RETURNED), values), node)
        run.jump("return")


def finish(run: Run, result: Values, node: n.Node) -> Values:
    """Run whatever a function that was called from outside left suspended."""
    if run.place.actor.is_outside:
        escapes.hand_on(result)
    for atom in result:
        if (
            isinstance(atom, Suspended)
            and not atom.started
            and budgets.admits(run, atom.function, atom.arguments, node)
        ):
            loop = run.place.event_loop or (SOME_LOOP if atom.function.is_coroutine else None)
            with run.within(event_loop=loop):
                return resume(run, atom, node, None)
    return result


def is_generator(function: Function) -> bool:
    """Only one that names `yield` has to be parsed to tell."""
    return (
        "yield" in function.parent.namespace.module.uses(function.node).names
        and function.node.code.is_generator
    )


def is_abstract(function: Function) -> bool:
    """Whether it only stands for what a subclass will supply."""
    node = function.node
    names = function.parent.namespace.module.uses(node).names
    if "abstractmethod" in node.decorator_names:
        return True
    if "NotImplementedError" not in names or not names.isdisjoint(("return", "yield", "if")):
        return False
    last = node.code.body[-1]
    return isinstance(last, n.Simple) and last.keyword == "raise"


def define(run: Run, node: n.FunctionDef) -> Function:
    function = Function(node, run.frame)
    if (
        node not in run.frame.namespace.index.owners
        and not isinstance(run.frame, Class)
        and not run.is_rehearsing
    ):
        run.closures.append(function)
    return function
