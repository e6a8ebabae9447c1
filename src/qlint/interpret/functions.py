"""Builtins, and functions imported from outside the project."""

from __future__ import annotations

import builtins

from qlint import library
from qlint.interpret import (
    classes,
    container_calls,
    containers,
    escapes,
    logs,
    methods,
    names,
    protocols,
    rows,
    unread,
    views,
)
from qlint.interpret.run import Run
from qlint.library.rows import Sleeps
from qlint.model.events import Danger, Event, Risk
from qlint.model.gaps import Cause, Gap
from qlint.model.graph import events_between
from qlint.model.resolve import resolve
from qlint.model.values import (
    NO_ARGUMENTS,
    NONE,
    Arguments,
    Atom,
    Const,
    Obj,
    Partial,
    Suspended,
    Traced,
    Unknown,
    Values,
    derived,
    external,
    is_const,
    objects,
    union,
)
from qlint.syntax import nodes as n

_FORMULAS = frozenset({"isinstance", "bool", "str", "repr", "id", "min", "max", "abs", "round", "bytes"})
_PROTOCOLS = {"str": protocols.TEXT, "repr": ("__repr__",), "bool": protocols.TRUTH}
_CONSUMERS = frozenset({"sum", "any", "all"})


def call(run: Run, name: str, arguments: Arguments, node: n.Node) -> Values:
    owner, _, last = name.rpartition(".")
    first = arguments.get(0)
    if name in library.KINDS:
        if name in library.IO_FUNCTIONS and not is_const(first, ":memory:"):
            opening = run.risk(Danger.CALL, node)
            opening.callee, opening.arguments = (external(name),), arguments
        return views.as_made(run, methods.construct(run, name, arguments, node), node)
    if name in library.CONTAINER_TYPES:
        return container_calls.construct(run, name, arguments, node)
    row = library.ROWS.get(name)
    if (result := rows.apply(run, row, (external(name),), (), arguments, node)) is not None:
        return result
    if name in ("setattr", "object.__setattr__") and _set_attribute(run, arguments, node):
        return NONE
    if last == "__new__" and (allocated := classes.allocate_each(run, first, node)):
        return allocated
    if first and (owner in library.KINDS or last == "__init__"):
        return methods.call(run, first, last, arguments.after(1), node)
    if last == "task_done":
        return methods.call(run, first or run.unknown(), last, NO_ARGUMENTS, node)
    if picked := container_calls.pick(run, name, arguments, node):
        return picked
    if (result := _builtin(run, name, arguments, node)) is not None:
        return result
    if name == "logging.basicConfig" and "handlers" in arguments.keywords:
        run.log_handlers.append(containers.iterated(run, arguments.get(None, "handlers")))
    if last in library.LOGGING_METHODS and name.startswith(library.LOGGING_MODULES):
        return logs.log(run, node)
    if name in library.EXITS:
        with run.within(on_error=run.place.actor.death if name.startswith("os.") else run.place.on_error):
            run.throw(library.lineage("SystemExit"), node)
        return NONE
    if name in library.STAND_INS:
        for shown in arguments.positional:
            protocols.imply(run, shown, protocols.TEXT, node)
        risk = run.risk(Danger.STAND_IN, node)
        risk.is_sleep, risk.arguments = isinstance(row, Sleeps), arguments
        if isinstance(row, Sleeps) and row.is_endless:
            risk.suspends, run.tails = True, []
        return run.unknown(risk)
    if name in library.SIGNALS or _is_builtin_error(name):
        unread.lose_track(run, objects(arguments.atoms(), "queue"), node)
        error = run.make("error", node)
        error.name = name
        return (error,)
    if name in library.SAFE_FUNCTIONS or name.startswith(library.SAFE_MODULES):
        escapes.publish(run, first)  # what it returns may lead back to that, as with `vars()`
        risk = run.risk(Danger.NONE, node)
        risk.callee, risk.arguments = (external(name),), arguments
        return run.unknown(risk)
    if library.is_third_party(name) and logs.looks_like_logging(run, last, arguments, node):
        return logs.log_unproved(run, arguments, node)
    return unread.opaque(run, (external(name),), arguments, node)


def _set_attribute(run: Run, arguments: Arguments, node: n.Node) -> bool:
    """False unless both the owner and the name are known."""
    owners, key = objects(arguments.get(0), "instance"), arguments.get(1)
    if not owners or len(owners) < len(arguments.get(0)) or len(key) != 1 or not isinstance(key[0], Const):
        return False
    for owner in owners:
        names.store(run, owner, str(key[0].value), arguments.get(2), node)
    return True


def _is_builtin_error(name: str) -> bool:
    known = getattr(builtins, name, None)
    return isinstance(known, type) and issubclass(known, BaseException)


def _builtin(run: Run, name: str, arguments: Arguments, node: n.Node) -> Values | None:
    first, second = arguments.get(0), arguments.get(1)
    if name == "types.SimpleNamespace" and not first and not arguments.rest:
        return classes.bag(run, arguments.keywords, node)
    if name == "super":
        return classes.make_super(run, node)
    if name in ("eval", "exec", "globals", "locals"):
        escapes.publish_module(run)
    if not first:
        return None
    if name == "len":
        if any(made.cls and made.cls.stored("__len__") for made in objects(first)):
            return run.call_method(first, "__len__", NO_ARGUMENTS, node)
        if objects(first, "queue") or any(isinstance(atom, Unknown) and atom.declared for atom in first):
            run.op("__len__", first, node)
        return derived("len", first)
    if name == "type" and not second:
        return classes.types_of(first)
    if name in ("min", "max") and second:
        unread.lose_track(run, objects(arguments.atoms(), "queue"), node)
    if name in _FORMULAS:
        protocols.imply(run, first, _PROTOCOLS.get(name, ()), node)
        return derived(name, *arguments.positional)
    if name in ("int", "float"):
        run.risk(run.danger_of_data if any(map(_may_not_be_a_number, first)) else Danger.NONE, node)
        return derived(name, first)
    if name in _CONSUMERS:
        containers.copy(run, "list", first, node)
        if name != "sum":
            _leave_early(run, first)
        run.risk(Danger.LOOKUP if name == "sum" else Danger.NONE, node)
        return derived("number")
    if name == "iter":
        return (run.make("calls", node, arguments),) if second else first
    if name in ("next", "anext"):
        return _next(run, first, f"__{name}__", node)
    if name == "map" and second:
        return container_calls.mapped(run, first, second, node)
    if name == "itertools.chain" or (name == "itertools.repeat" and second):
        parts = arguments.positional if name.endswith("chain") else ((run.sequence("list", [first], node),),)
        return container_calls.chained(run, parts, None if name.endswith("chain") else second, node)
    if name == "hasattr" and len(second) == 1 and getattr(second[0], "value", None) in library.QUEUE_METHODS:
        return derived("hasattr", first, second)
    if name == "functools.partial":
        return (Partial(first, arguments.after(1)),)
    if name == "functools.wraps":
        return (external("<identity>"),)
    if name in ("<identity>", "weakref.proxy", "tqdm.tqdm"):
        return first
    if name == "typing.cast":
        return second
    if name == "collections.namedtuple":
        return (run.make("record-type", node, arguments),)
    if name == "setattr":
        unread.release(run, arguments.get(2), node)
    if name == "getattr" and len(second) == 1 and isinstance(second[0], Const):
        return union(run.attribute(first, str(second[0].value), node), arguments.get(2))
    if name == "getattr":
        for made in filter(run.may_change, objects(resolve(first, imports=False))):
            made.gaps += (Gap(Cause.DYNAMIC, run.stamp(Event(), node)),)
            made.escaped |= made.cls is not None
    return None


def _may_not_be_a_number(atom: Atom) -> bool:
    if isinstance(atom, Const):
        return isinstance(atom.value, str) and not atom.value.isdigit() and "inf" not in atom.value
    return isinstance(atom, Unknown) and not (isinstance(atom.origin, Risk) and not atom.origin.danger)


def _leave_early(run: Run, iterator: Values) -> None:
    """A generator expression has been interpreted to its end, though this call may stop before that."""
    for made in objects(iterator, "generator") if not isinstance(iterator, Traced) else ():
        for event in events_between(run.place.actor, made.born, run.clock):
            if isinstance(event, Risk) and event.exception is library.CLOSED:
                event.danger = Danger.LOOKUP


def _next(run: Run, iterator: Values, method: str, node: n.Node) -> Values:
    _leave_early(run, iterator)
    known = resolve(iterator)
    for calls in objects(known, "calls"):
        unread.lose_track(run, calls.arguments.get(0), node)
    if counters := objects(known, "counter"):
        ticket = run.make("ticket", node)
        ticket.store("counter", tuple(counters))
        return (ticket,)
    if any(isinstance(atom, Obj) and atom.cls and atom.cls.stored(method) for atom in known):
        return run.call_method(iterator, method, NO_ARGUMENTS, node)
    is_supplied = any(isinstance(atom, Suspended) or getattr(atom, "is_parameter", False) for atom in known)
    risk = run.risk(Danger.SUPPLIED if is_supplied else Danger.LOOKUP, node)
    risk.callee, risk.arguments = (external("next"),), Arguments((iterator,))
    return run.unknown(risk)
