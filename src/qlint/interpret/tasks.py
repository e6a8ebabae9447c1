"""`await`, and the parts of asyncio that start, gather and time things."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from qlint import library
from qlint.interpret import containers, invoking, spawning
from qlint.interpret.run import Run
from qlint.model.events import Danger, Event, Op, Risk
from qlint.model.values import (
    ELEMENT,
    LOOP,
    NO_ARGUMENTS,
    NONE,
    RACED,
    TRUE,
    Arguments,
    Atom,
    Obj,
    Suspended,
    Unknown,
    Values,
    is_const,
    is_for_processes,
    objects,
    union_all,
)
from qlint.syntax import nodes as n

_SCHEDULERS = {"call_soon": 0, "call_soon_threadsafe": 0, "call_later": 1, "call_at": 1}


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
    origin = atom.origin if isinstance(atom, Unknown) else None
    if isinstance(origin, Op) and not origin.is_detached:
        origin.is_awaited = origin.suspends = True
        origin.deadline = deadline
    elif isinstance(origin, Risk):
        origin.suspends = True
        if deadline:
            run.risk(Danger.CALL, node, library.TIMEOUT)
    elif isinstance(atom, Obj | Unknown):
        op = run.op("result", (atom,), node, Arguments((deadline,)) if deadline else NO_ARGUMENTS)
        op.is_awaited = op.suspends = True
        return (atom,) if origin else (op.result,)
    return (atom,)


def with_deadline(run: Run, body: Callable[[], object], node: n.Node) -> None:
    """When time runs out the body is cancelled, and the caller sees TimeoutError."""

    def timed() -> None:
        with run.within(has_deadline=True):
            body()

    def expire() -> None:
        run.throw(library.TIMEOUT, node).is_rethrow = True

    run.attempt(timed, [(library.CANCELLED[:1], expire)], node)


def call_function(run: Run, name: str, arguments: Arguments, node: n.Node) -> Values | None:
    owner, _, last = name.rpartition(".")
    first = arguments.get(0) or next(iter(arguments.keywords.values()), ())
    if owner not in ("asyncio", "asyncio.loop", "uvloop") or not (first or arguments.rest):
        return None
    if last == "run":
        return _run_loop(run, first, node, run.emit(Event(), node))
    if last == "wait_for":
        timeout = arguments.get(1, "timeout")
        if node is run.awaited:
            return _done(run, wait(run, first, node, () if is_const(timeout, None) else timeout), node)
        return _loosely(spawning.start_task(run, first, node))
    if last == "to_thread":
        return _offload(run, first, arguments.after(1), node)
    if last == "gather":
        group = run.make("group", node, Arguments((), arguments.keywords))
        group.store(
            ELEMENT, spawning.start_task(run, union_all((*arguments.positional, arguments.rest)), node)
        )
        return (group,)
    if last in ("wait", "as_completed"):
        group = run.make("group", node, arguments)
        members = spawning.start_task(run, containers.iterated(run, first), node)
        is_partial = "return_when" in arguments.keywords or "timeout" in arguments.keywords
        group.store(ELEMENT, () if is_partial else members)
        group.store(RACED, members if is_partial else ())
        for handle in objects(members) if is_partial else ():
            handle.escaped = True
        return (group,)
    if last in ("shield", "wrap_future"):
        return first
    if last == "run_coroutine_threadsafe":
        tasks = spawning.start_task(run, first, node)
        for task in objects(tasks):
            task.store(LOOP, arguments.get(1, "loop"))
        return tasks
    if last in ("ensure_future", "Task"):
        return spawning.start_task(run, first, node)
    return call_method(run, last, arguments, node)


def _done(run: Run, result: Values, node: n.Node) -> Values:
    """Wrap what is already awaited, so that the `await` around it finds nothing left to do."""
    ready = run.make("ready", node)
    ready.fields["result"] = result
    return (ready,)


def _loosely(handles: Values) -> Values:
    for handle in objects(handles):
        handle.escaped = True
    return handles


def _run_loop(run: Run, awaitable: Values, node: n.Node, loop: object) -> Values:
    with run.within(event_loop=loop):
        return wait(run, awaitable, node)


def _offload(run: Run, target: Values, arguments: Arguments, node: n.Node, pool: Obj | None = None) -> Values:
    """An awaited hand-over to a thread is an ordinary call, as far as order goes."""
    spawning.note_called_target(run, target, node)
    if node is not run.awaited:
        return spawning.start_call(run, "thread", target, arguments, node)
    run.emit(Event(), node).suspends = True
    with run.within(event_loop=None, is_offloaded=True, executor=pool):
        return _done(run, run.call(target, arguments, node), node)


def call_method(run: Run, name: str, arguments: Arguments, node: n.Node) -> Values | None:
    """The methods of an event loop. Their names are enough to know them by."""
    first = arguments.get(0) or arguments.get(None, "coro")
    if not first:
        return None
    if name == "create_task":
        return spawning.start_task(run, first, node)
    if name == "run_until_complete":
        return _run_loop(run, first, node, spawning.SOME_LOOP)
    if name == "run_in_executor" and arguments.get(1):
        pool = next(iter(objects(first, "executor")), None)
        if pool and (is_for_processes(pool) or node is not run.awaited):
            return spawning.start_in(run, pool, arguments.get(1), arguments.after(2), node)
        return _offload(run, arguments.get(1), arguments.after(2), node, pool)
    if name in _SCHEDULERS and (target := arguments.get(_SCHEDULERS[name])):
        passed = Arguments(arguments.positional[_SCHEDULERS[name] + 1 :], {}, arguments.rest)
        loop = run.place.event_loop or spawning.SOME_LOOP
        for handle in objects(spawning.start_call(run, "task", target, passed, node, loop)):
            handle.store("<once>", TRUE)
        return NONE
    return None
