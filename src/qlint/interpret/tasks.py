"""`await`, and the calls that start, gather and time things."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from qlint import library
from qlint.interpret import containers, invoking, spawning
from qlint.interpret.run import Run
from qlint.library import rows
from qlint.model.events import Bind, Danger, Event, Op, Risk
from qlint.model.graph import events_between
from qlint.model.values import (
    ANY_TASK,
    ELEMENT,
    KEEPS_ERRORS,
    LOOP,
    NO_ARGUMENTS,
    NONE,
    OWN_LOOP,
    RACED,
    TRUE,
    Arguments,
    Atom,
    External,
    Growth,
    Obj,
    Suspended,
    Unknown,
    Values,
    external,
    is_const,
    is_for_processes,
    objects,
    union_all,
)
from qlint.syntax import nodes as n


def wait(run: Run, awaitable: Values, node: n.Node, deadline: Values = ()) -> Values:
    return run.either([partial(_wait, run, atom, node, deadline) for atom in awaitable]) or run.unknown()


def _wait(run: Run, atom: Atom, node: n.Node, deadline: Values) -> Values:
    if isinstance(atom, Suspended):
        atom.started = True
        results: list[Values] = []

        def body() -> None:
            results.append(invoking.enter_or_pass(run, atom.function, atom.arguments, node))

        with run.within(event_loop=run.place.event_loop or spawning.SOME_LOOP):
            with_deadline(run, body, node) if deadline else body()
        return results[0]
    if isinstance(atom, Obj) and atom.kind == "ready":
        return atom.fields["result"]
    if isinstance(atom, Obj) and atom.kind == "list":  # a generator-based coroutine can yield several
        return wait(run, gather(run, rows.Gathers(is_spread=False), (atom,), NO_ARGUMENTS, node), node)
    origin = atom.origin if isinstance(atom, Unknown) else None
    is_an_item = isinstance(origin, Op) and origin.is_awaited and origin.method == "get"
    if isinstance(origin, Op) and not (origin.is_detached or is_an_item):
        origin.is_awaited = origin.suspends = True
        origin.deadline = deadline
    elif isinstance(origin, Risk):
        note_awaited(origin)
        if deadline:
            run.risk(Danger.CALL, node, library.TIMEOUT)
    elif isinstance(atom, Obj | Unknown):
        op = run.op("result", (atom,), node, Arguments((deadline,)) if deadline else NO_ARGUMENTS)
        op.is_awaited = op.suspends = True
        return (atom,) if origin and not is_an_item else (op.result,)
    return (atom,)


def note_awaited(call: Risk) -> None:
    """A `get()` or `set()` that is awaited is not a container's, whatever its name suggested."""
    call.suspends, call.is_detached = True, False
    if any(isinstance(callee, Unknown) and callee.key in library.SAFE_METHODS for callee in call.callee):
        call.danger = Danger.CALL


def with_deadline(
    run: Run, body: Callable[[], object], node: n.Node, raises: str = library.TIMEOUT[0]
) -> None:
    """When time runs out the body is cancelled, and the caller sees an error, or just goes on."""

    def timed() -> None:
        with run.within(has_deadline=True):
            body()

    def expire() -> None:
        if raises:
            run.throw(library.lineage(raises), node).is_rethrow = True

    run.attempt(timed, [(library.CANCELLED[:1], expire)], node)


def wait_for(run: Run, awaitable: Values, timeout: Values, node: n.Node) -> Values:
    if node is run.awaited:
        return done(run, wait(run, awaitable, node, () if is_const(timeout, None) else timeout), node)
    return _loosely(spawning.start_task(run, awaitable, node))


def gather(run: Run, row: rows.Gathers, first: Values, arguments: Arguments, node: n.Node) -> Values:
    given = (
        union_all((*arguments.positional, arguments.rest))
        if row.is_spread
        else containers.iterated(run, first)
    )
    group = run.make("group", node, Arguments((), arguments.keywords) if row.is_spread else arguments)
    group.store(KEEPS_ERRORS, TRUE if row.keeps_errors or "return_exceptions" in arguments.keywords else ())
    members = spawning.start_task(run, given, node)
    is_partial = row.may_leave_some and (
        "return_when" in arguments.keywords or "timeout" in arguments.keywords
    )
    group.store(RACED if is_partial else ELEMENT, members)
    if is_partial:
        _loosely(members)
    return (group,)


def every_task(run: Run, node: n.Node) -> Values:
    """One handle stands for them all, since some have yet to be interpreted."""
    tasks, each = run.make("set", node), run.make("task", node)
    each.store(ANY_TASK, TRUE)
    tasks.store(ELEMENT, (each,))
    tasks.growth.append(Growth(tasks.made, run.unknown()))
    return (tasks,)


def schedule(run: Run, row: rows.Schedules, coroutine: Values, arguments: Arguments, node: n.Node) -> Values:
    if row.loop is None:
        for call in (atom.origin for atom in coroutine if isinstance(atom, Unknown)):
            if isinstance(call, Risk) and isinstance(node, n.Call) and call.node in node.args:
                call.is_detached = True
        return spawning.start_task(run, coroutine, node)
    with run.within(event_loop=run.place.event_loop and spawning.SOME_LOOP):
        tasks = spawning.start_task(run, coroutine, node)
    is_own = _is_current_loop(run, row.loop, node)
    if is_own and not objects(tasks):
        tasks = (run.make("task", node),)
    for task in objects(tasks):
        task.store(LOOP, arguments.get(row.loop, "loop"))
        task.store(OWN_LOOP, TRUE if is_own else ())
    return tasks


def _is_current_loop(run: Run, position: int, node: n.Node) -> bool:
    """Whether an argument is a loop that this very function has asked for, or else is None."""
    if not isinstance(node, n.Call) or not run.frame.function:
        return False
    written = next(iter(node.args[position:]), None) or dict(node.keywords).get("loop")
    own = [e for e in events_between(run.place.actor, run.frame.born, math.inf) if e.place.frame is run.frame]
    asked = {e.node for e in own if isinstance(e, Risk) and any(map(_gives_current_loop, e.callee))}
    if not isinstance(written, n.Name) or not asked:
        return written in asked
    if any(parameter.name == written.id for parameter in run.frame.function.node.code.parameters):
        return False
    slot = run.frame.member(written.id)
    sources = [e.statement for e in own if isinstance(e, Bind) and e.slot is slot and e.values != NONE]
    return bool(sources) and all(isinstance(s, n.Assign) and s.value in asked for s in sources)


def _gives_current_loop(callee: Atom) -> bool:
    row = library.ROWS.get(callee.name) if isinstance(callee, External) else None
    return isinstance(row, rows.Gives) and row.is_current


def start(run: Run, row: rows.Starts, target: Values, arguments: Arguments, node: n.Node) -> Values:
    """A task that calls a function, and awaits the result if that is a coroutine."""
    if not row.is_callback:
        made = target if any(isinstance(a, Suspended) for a in target) else run.call(target, arguments, node)
        return spawning.start_task(run, made, node)
    loop = spawning.SOME_LOOP if row.is_threadsafe else run.place.event_loop or spawning.SOME_LOOP
    passed = Arguments(arguments.positional, {}, arguments.rest)
    for handle in objects(spawning.start_call(run, "task", target, passed, node, loop)):
        handle.store("<once>", TRUE)
    return NONE


def until_ready(run: Run, node: n.Node) -> Values:
    run.emit(Event(), node).suspends = True
    return done(run, run.unknown(), node)


def run_loop(
    run: Run, row: rows.RunsLoop, owners: Values, first: Values, arguments: Arguments, node: n.Node
) -> Values:
    loop: object = spawning.SOME_LOOP
    if row.is_new:
        loop = run.emit(Event(), node)
    elif run.place.actor.kind == "thread" and len(owners) == 1 and _is_new_loop(owners[0]):
        loop = run.event_loops.setdefault(owners[0], run.emit(Event(), node))
    with run.within(event_loop=loop):
        run.awaited = node
        is_function = any(map(spawning.is_callable, first))
        return wait(
            run, run.call(first, arguments._replace(keywords={}), node) if is_function else first, node
        )


def _is_new_loop(atom: Atom) -> bool:
    return isinstance(atom, External) and atom is not external(atom.name)


def enter_loop(run: Run, target: Values, arguments: Arguments, node: n.Node) -> Values:
    with run.within(event_loop=spawning.SOME_LOOP, is_offloaded=False):
        result = run.call(target, arguments._replace(keywords={}), node)
        is_pending = any(isinstance(a, Suspended) or _is_coroutine_of_a_queue(a) for a in result)
        return wait(run, result, node) if is_pending else result


def _is_coroutine_of_a_queue(atom: Atom) -> bool:
    call = atom.origin if isinstance(atom, Unknown) else None
    return isinstance(call, Op) and call.spelling in ("put", "get", "join", "wait", "acquire")


def offload(run: Run, row: rows.Offloads, arguments: Arguments, node: n.Node) -> Values | None:
    """An awaited hand-over to a thread is an ordinary call, as far as order goes."""
    if not (target := arguments.get(row.target, "func")):
        return None
    options = arguments.keywords
    keywords = {name: values for name, values in options.items() if name not in (*row.options, "func")}
    passed = arguments.after(row.target + 1)._replace(keywords=keywords)
    pool = next(iter(objects(arguments.get(0), "executor")), None) if row.target else None
    if pool and (is_for_processes(pool) or node is not run.awaited):
        return spawning.start_in(run, pool, target, passed, node)
    spawning.note_called_target(run, target, node)
    if node is not run.awaited:
        return spawning.start_call(run, "thread", target, passed, node)
    run.emit(Event(), node).suspends = True
    is_shielded = row.is_shielded and not any(is_const(options.get(name, ()), True) for name in row.options)
    has_deadline = run.place.has_deadline and not is_shielded
    with run.within(event_loop=None, is_offloaded=True, executor=pool, has_deadline=has_deadline):
        return done(run, run.call(target, passed, node), node)


def done(run: Run, result: Values, node: n.Node) -> Values:
    """Wrap what is already awaited, so that the `await` around it finds nothing left to do."""
    ready = run.make("ready", node)
    ready.fields["result"] = result
    return (ready,)


def _loosely(handles: Values) -> Values:
    for handle in objects(handles):
        handle.escaped = True
    return handles
