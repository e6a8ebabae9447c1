"""Interprets calls. A callee that matters is interpreted in place, once for each call."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from qlint.interpret import (
    assignments,
    classes,
    containers,
    expressions,
    functions,
    interest,
    methods,
    spawning,
    statements,
)
from qlint.interpret.flow import Landing
from qlint.interpret.run import Run
from qlint.model.events import Danger, Event
from qlint.model.reading.text import line_count
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Frame, Namespace, Scope
from qlint.model.values import (
    NONE,
    Arguments,
    Atom,
    Const,
    External,
    Function,
    Obj,
    Partial,
    Suspended,
    Unknown,
    Values,
    given,
    traced,
    union_all,
)
from qlint.syntax import nodes as n

_MAX_CALLEES = 6
_ABSTRACT = re.compile(r"\n\s*raise NotImplementedError[^\n]*\s*$")


def call(run: Run, callee: Values, arguments: Arguments, node: n.Node) -> Values:
    atoms = [atom for atom in callee if not isinstance(atom, Const)][:_MAX_CALLEES]
    if not atoms:
        return opaque(run, (), arguments, node)
    return run.either([partial(_call, run, atom, arguments, node) for atom in atoms]) or run.unknown()


def _call(run: Run, atom: Atom, arguments: Arguments, node: n.Node) -> Values:
    if isinstance(atom, Function):
        return _call_function(run, atom, arguments, node)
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
        if isinstance(atom.parent, Obj | Unknown) and str(atom.key).isidentifier():
            return methods.call(run, (atom.parent,), str(atom.key), arguments, node)
    return opaque(run, (atom,), arguments, node)


def _known(run: Run, atom: Unknown, arguments: Arguments) -> Values:
    """The visible code that an unknown callee, such as a job taken from a queue, turns out to be."""
    is_imported = isinstance(atom.root, Namespace)
    wanted = is_imported and (run.is_scratch or interest.carries(run, arguments.atoms()))
    found = resolve((atom,), imports=wanted)
    if isinstance(atom.parent, Unknown) and isinstance(atom.key, str):
        owners = resolve((atom.parent,), imports=wanted)
        methods = [
            expressions.attribute(run, (o,), atom.key, run.statement) for o in owners if _is_visible(o)
        ]
        found = union_all(methods)
    known = tuple(a for a in found if not isinstance(a, Unknown | Const))
    if is_imported or not known:
        return known
    # Whoever fills a queue from outside may send any callable, so the visible ones are not all there is.
    hot = [a for a in known if interest.matters(run, a)]
    return (*hot, *run.unknown()) if hot else ()


def _is_visible(owner: Atom) -> bool:
    return isinstance(owner, Scope | External) or (isinstance(owner, Obj) and owner.cls is not None)


def call_method(run: Run, receiver: Values, name: str, arguments: Arguments, node: n.Node) -> Values:
    choices: list[Callable[[], Values]] = []
    plain: list[Atom] = []
    for atom in receiver:
        if isinstance(atom, Obj) and atom.kind == "super":
            choices.append(partial(classes.call_inherited, run, atom, name, arguments, node))
        elif isinstance(atom, Scope | External) or (isinstance(atom, Obj | Unknown) and _defines(atom, name)):
            choices.append(
                partial(call, run, expressions.attribute(run, (atom,), name, node), arguments, node)
            )
        elif isinstance(atom, Unknown) and (known := _known(run, atom.member(name), arguments)):
            choices.append(partial(call, run, known, arguments, node))
        elif atom != NONE[0]:
            plain.append(atom)
    if plain or not choices:
        owners = receiver if len(plain) == len(receiver) else tuple(plain)
        choices.insert(0, partial(methods.call, run, owners, name, arguments, node))
    return run.either(choices[:_MAX_CALLEES]) or run.unknown()


def _defines(owner: Obj | Unknown, name: str) -> bool:
    return name in owner.fields or (isinstance(owner, Obj) and bool(owner.cls and owner.cls.stored(name)))


def opaque(
    run: Run, callee: Values, arguments: Arguments, node: n.Node, danger: Danger = Danger.CALL
) -> Values:
    """A call of code that is out of sight."""
    risk = run.risk(danger, node)
    risk.callee, risk.arguments = callee, arguments
    started = [spawning.start_task(run, (a,), node) for a in arguments.atoms() if _is_coroutine(a)]
    # `finalize(owner, function, *args)` and its like pass on whatever follows the function.
    for index, values in enumerate(arguments.positional[:-1]):
        for atom in values:
            spawning.offer_callback(run, atom, given(*arguments.positional[index + 1 :]), node)
    expressions.release(run, arguments.atoms(), node)
    return tuple(handle for handles in started for handle in handles) or run.unknown(risk)


def _is_coroutine(atom: Atom) -> bool:
    return isinstance(atom, Suspended) and not atom.is_generator and not atom.started


def _call_function(run: Run, function: Function, arguments: Arguments, node: n.Node) -> Values:
    definition, module = function.node, function.parent.namespace.module
    if definition.decorator_names and (wrapper := _decorated(run, function)):
        return call(run, wrapper, arguments, node)
    is_foreign = function.parent.namespace is not run.frame.namespace
    if is_foreign and any(map(_is_coroutine, arguments.atoms())) and not definition.is_async:
        # A project's own `create_task` helper. What it adds is bookkeeping, and may cancel the task.
        return opaque(run, (), arguments, node, Danger.NONE)
    has_yield = module.code.find("yield", definition.start, definition.end) >= 0
    is_generator = has_yield and definition.code.is_generator
    if is_generator or definition.is_async:
        suspended = Suspended(function, arguments, run.emit(Event(), node), is_generator)
        if not run.is_scratch and run.tails:
            run.coroutines.append(suspended)
        return (suspended,)
    return enter_or_pass(run, function, arguments, node)


def _decorated(run: Run, function: Function) -> Values:
    """What the decorators defined in the same module make of a function. Others are taken to leave it be."""
    if function.decorated is None:
        function.decorated = ()
        namespace = function.parent.namespace
        if any(item.name in function.node.decorator_names for item in namespace.items):
            bare = Function(function.node, function.parent)
            bare.decorated = ()
            result: Values = (bare,)
            with run.within(frame=_child_frame(run, function)):
                for decorator in reversed(function.node.code.decorators):
                    for atom in expressions.evaluate(run, decorator)[:1]:
                        if isinstance(atom, Function) and interest.can_enter(run, atom, given(result)):
                            result = enter(run, atom, given(result), decorator)
            function.decorated = tuple(a for a in result if isinstance(a, Function) and a is not bare)
    return function.decorated


def enter_or_pass(run: Run, function: Function, arguments: Arguments, node: n.Node) -> Values:
    definition, module = function.node, function.parent.namespace.module
    is_abstract = "abstractmethod" in definition.decorator_names or (
        line_count(module, definition) < 6 and _ABSTRACT.search(module.code, definition.start, definition.end)
    )
    if is_abstract:
        return opaque(run, (), arguments.after(1), node)
    is_used = run.keyword_before(node) != ""
    if interest.is_worth_entering(run, function, arguments, is_used):
        if interest.can_enter(run, function, arguments):
            return enter(run, function, arguments, node)
    elif not run.is_scratch:
        for atom in arguments.atoms():
            spawning.offer_callback(run, atom, classes.ANY_ARGUMENTS, node)
    risk = run.risk(Danger.CALL, node)
    risk.callee, risk.arguments, risk.suspends = (function,), arguments, definition.is_async
    expressions.hand_on(arguments.atoms())
    return run.unknown(risk)


def resume(run: Run, suspended: Suspended, node: n.Node, on_yield: Callable[[Values], None] | None) -> Values:
    suspended.started = True
    return enter(run, suspended.function, suspended.arguments, node, on_yield)


def _child_frame(run: Run, function: Function) -> Frame:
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
    frame = _child_frame(run, function)
    frame.function, frame.call, frame.receiver, frame.on_yield = function, node, arguments.get(0), on_yield
    frame.cold_depth = 0 if frame.depth == 1 or interest.is_hot(run, function) else run.frame.cold_depth + 1
    frame.local_names = code.assigned | {parameter.name for parameter in code.parameters}
    frame.outer_names = dict(code.outer_names)
    if not run.is_scratch:
        run.entered.add(function.node)
        run.entered_on.update((function.node, atom) for atom in frame.receiver)
    returns = Landing("return")
    with run.within(frame=frame, exits=(returns,)):
        _bind_parameters(run, function.node, arguments)
        statements.execute(run, code.body)
        statements.give_back(run, NONE, function.node)
        run.merge(returns.arrivals)
    returned = frame.stored(statements.RETURNED)
    if len(returns.arrivals) > 1 and returned:
        return traced(tuple(dict.fromkeys(returned)), frame.member(statements.RETURNED))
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
            values = expressions.evaluate(run, parameter.default)
        else:
            values = _unsupplied(run, parameter, arguments.rest)
        if parameter.annotation:
            assignments.declare(run, values, parameter.annotation)
        frame.variables[parameter.name] = values
        frame.store(parameter.name, values)


def _unsupplied(run: Run, parameter: n.Parameter, rest: Values) -> Values:
    """What a caller that is out of sight passes."""
    if known := tuple(atom for atom in rest if isinstance(atom, Obj)):
        return known
    if parameter.annotation and (example := classes.example_for(run, parameter.annotation)):
        return (example,)
    atom = Unknown(0)
    atom.is_parameter, atom.name = True, parameter.name
    function = run.frame.function
    if function:
        is_constructor = function.node.name == "__init__"
        atom.supplied_through = function.parent.name if is_constructor else function.node.name
    if parameter.annotation:
        atom.annotation = run.frame.namespace.module.quote(parameter.annotation)
    if parameter.default:
        atom.default = expressions.evaluate(run, parameter.default)
    return (atom, *(made for made in atom.default if isinstance(made, Obj) and made.kind == "queue"))
