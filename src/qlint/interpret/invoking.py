"""Calls of the project's own functions: decorated, suspended, entered or passed over."""

from __future__ import annotations

from qlint.interpret import budgets, escapes, frames, makers, memory, names, relevance, spawning, unread
from qlint.interpret.run import Run
from qlint.model.events import Danger, Event, Risk
from qlint.model.scopes import Class, Frame
from qlint.model.values import (
    Arguments,
    Const,
    Function,
    Obj,
    Suspended,
    Unknown,
    Values,
    given,
    objects,
)
from qlint.syntax import nodes as n

_MEMOISERS = frozenset({"cache", "lru_cache"})


def call_function(run: Run, function: Function, arguments: Arguments, node: n.Node) -> Values:
    definition = function.node
    if definition.decorator_names and (wrapper := _decorated(run, function)):
        return run.call(wrapper, arguments, node)
    is_foreign = function.parent.namespace is not run.frame.namespace
    if is_foreign and any(map(unread.is_coroutine, arguments.atoms())) and not definition.is_async:
        # A project's own `create_task` helper. What it adds is bookkeeping, and may cancel the task.
        return unread.opaque(run, (), arguments, node, Danger.NONE)
    is_generator = frames.is_generator(function)
    if is_generator or definition.is_async:
        is_generator = is_generator and not makers.yield_awaits(run, function)
        suspended = Suspended(function, arguments, run.emit(Event(), node), is_generator)
        if not run.is_rehearsing and run.tails:
            run.coroutines.append(suspended)
        if function.yield_awaits and node is not run.awaited:  # such a coroutine starts when it is called
            return spawning.start_task(run, (suspended,), node)
        return (suspended,)
    if _MEMOISERS.isdisjoint(definition.decorator_names) or run.is_rehearsing:
        return enter_or_pass(run, function, arguments, node)
    function.cached = cached = function.cached or {}
    key = tuple(atom for atom in arguments.atoms() if isinstance(atom, Const | Obj | Class))
    if key not in cached:
        cached[key] = enter_or_pass(run, function, arguments, node)
        for made in objects(cached[key]):
            made.home = made.home or function.parent.member(definition.name)
    return cached[key]


def _decorated(run: Run, function: Function) -> Values:
    """What the decorators defined in the same module make of a function. Others are taken to leave it be."""
    if function.decorated is None:
        function.decorated = ()
        index = function.parent.namespace.index
        is_in_class = isinstance(function.parent, Class) and _is_beside_a_decorator(function.parent, function)
        is_local = not function.parent.local_names.isdisjoint(function.node.decorator_names)
        if is_in_class or is_local or any(map(index.defines, function.node.decorator_names)):
            bare = _bare(function.node, function.parent)
            result: Values = (bare,)
            with run.within(frame=frames.child_frame(run, function)):
                for decorator in reversed(function.node.code.decorators):
                    with run.within(frame=function.parent if is_in_class else run.frame):
                        found = run.evaluate(decorator)
                    for atom in found[:1]:
                        if isinstance(atom, Function) and budgets.admits(run, atom, given(result), decorator):
                            result = frames.enter(run, atom, given(result), decorator)
            function.decorated = tuple(a for a in result if isinstance(a, Function) and a is not bare)
        elif index.module.has_decorator_call(function.node) and relevance.is_in_slice(run, function):
            _release_to_decorators(run, function)
    return function.decorated


def _bare(definition: n.FunctionDef, parent: Frame) -> Function:
    """The function as its decorators get it."""
    function = Function(definition, parent)
    function.decorated, function.is_bare = (), True
    return function


def register(run: Run, function: Function) -> None:
    """Give a function to the decorators that may keep it: its module's own, and methods such as `@bus.on`."""
    definition = function.node
    if any(map(run.frame.namespace.index.defines, definition.decorator_names)):
        _decorated(run, function)
    for decorator in reversed(definition.code.decorators):
        method = decorator.callee if isinstance(decorator, n.Call) else decorator
        if not isinstance(method, n.Attribute) or not isinstance(method.owner, n.Name):
            continue
        owners = objects(names.settle(run, run.evaluate(method.owner)))
        if any(
            made.cls and made.cls.stored(method.name) and relevance.holds_any(run, made) for made in owners
        ):
            run.call(run.evaluate(decorator), given((_bare(definition, run.frame),)), decorator)


def _is_beside_a_decorator(cls: Class, method: Function) -> bool:
    return any(item.name in method.node.decorator_names and item is not method.node for item in cls.items)


def _release_to_decorators(run: Run, function: Function) -> None:
    """An unread decorator may do anything with a queue that it is given."""
    calls = [decorator for decorator in function.node.code.decorators if isinstance(decorator, n.Call)]
    with run.within(frame=frames.child_frame(run, function)):
        for call in calls:
            for argument in (*call.args, *(value for _, value in call.keywords)):
                if isinstance(argument, n.Name | n.Attribute):
                    given_to_it = run.evaluate(argument)  # a function is there to be described, as by `wraps`
                    unread.release(run, (a for a in given_to_it if isinstance(a, Obj | Unknown)), call)


def enter_or_pass(run: Run, function: Function, arguments: Arguments, node: n.Node) -> Values:
    if frames.is_abstract(function):
        result = unread.opaque(run, (), arguments.after(1), node, Danger.SUPPLIED)
        for call in (atom.origin for atom in result if isinstance(atom, Unknown) and atom.origin):
            call.suspends = function.node.is_async
        return result
    if returned := enter_if_worth_it(run, function, arguments, node):
        return returned
    escapes.hand_on(arguments.atoms())
    return run.unknown(_unwalked(run, function, arguments, node))


def _unwalked(run: Run, function: Function, arguments: Arguments, node: n.Node) -> Risk:
    risk = run.risk(Danger.CALL, node)
    risk.callee, risk.arguments, risk.suspends = (function,), arguments, function.node.is_async
    return risk


def enter_if_worth_it(run: Run, function: Function, arguments: Arguments, node: n.Node) -> Values:
    """What the call returns, or nothing if that is not known."""
    keyword = run.keyword_before(node)
    if not relevance.is_worth_entering(run, function, arguments, keyword):
        # It may pass an object on to code that does use it.
        handed = objects(arguments.atoms()[isinstance(function.parent, Class) :])
        escapes.let_out(run, (made for made in handed if made.cls and relevance.holds_any(run, made)))
        return ()
    key = memory.key_of(run, function, arguments)
    known = memory.recall(run, key, function, arguments, node)
    if known:
        _unwalked(run, function, arguments, node)  # it can fail, though its result is known
    if known is not None or not budgets.admits(run, function, arguments, node):
        return known or ()
    return memory.walk(run, key, function, arguments, node)


def is_worth_iterating(run: Run, generator: Suspended, node: n.Node) -> bool:
    function, arguments = generator.function, generator.arguments
    namespace = function.parent.namespace
    is_a_scripts_own = namespace.is_loose_member and not run.is_rehearsing
    is_wanted = is_a_scripts_own or relevance.is_worth_entering(run, function, arguments)
    return is_wanted and budgets.admits(run, function, arguments, node)
