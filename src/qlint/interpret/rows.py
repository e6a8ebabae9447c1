"""Does what a row of a library's table says that a call does."""

from __future__ import annotations

from qlint.interpret import containers, spawning, tasks, unread
from qlint.interpret.run import Run
from qlint.library import rows
from qlint.model.events import Danger
from qlint.model.values import (
    ELEMENT,
    NONE,
    TRUE,
    Arguments,
    Const,
    External,
    Values,
    external,
    given,
    objects,
)
from qlint.syntax import nodes as n


def apply(
    run: Run, row: rows.Row | None, callee: Values, owners: Values, arguments: Arguments, node: n.Node
) -> Values | None:
    """None where the row says nothing of this call. `owners` are what a method is called on."""
    if isinstance(row, rows.Gives):
        call = run.risk(Danger.NONE, node)
        call.callee, call.arguments = callee, arguments
        return ((External if row.is_new else external)(row.name),)
    if isinstance(row, rows.ListsTasks):
        return tasks.every_task(run, node)
    if isinstance(row, rows.CallsBack):
        return _call_back(run, row, callee, arguments, node)
    first = arguments.get(0) or next(iter(arguments.keywords.values()), ())
    if not (first or arguments.rest):
        return None
    match row:
        case rows.Starts():
            handles = _joining(owners, _start(run, row, arguments, node))
            for task in objects(handles or (), "task") if row.is_in_a_group and not objects(owners) else ():
                task.store("<group>", owners)
            return tasks.until_ready(run, node) if handles and row.awaits_readiness else handles
        case rows.Schedules():
            return _joining(owners, tasks.schedule(run, row, first, arguments, node))
        case rows.RunsLoop():
            return tasks.run_loop(run, row, owners, first, arguments.after(1), node)
        case rows.Offloads():
            return tasks.offload(run, row, arguments, node)
        case rows.EntersLoop():
            return tasks.enter_loop(run, first, arguments.after(1), node)
        case rows.Times():
            return tasks.wait_for(
                run, arguments.get(row.awaitable) or first, arguments.get(row.timeout, "timeout"), node
            )
        case rows.Gathers():
            return tasks.gather(run, row, first, arguments, node)
        case rows.Passes():
            return spawning.wrap(first)
        case rows.Calls():
            return run.call(first, arguments.after(1), node)
        case rows.OnEach():
            is_partial = "count" in arguments.keywords or "return_when" in arguments.keywords
            options = given(run.unknown()) if is_partial else arguments.after(1)  # as if it had a timeout
            run.op(row.method, containers.iterated(run, first), node, options)
            return first if row.gives_them else run.unknown()
    return None


def _joining(owners: Values, handles: Values | None) -> Values | None:
    """A group waits for its workers. One of tasks also hears of their errors."""
    for group in objects(owners, "group") if handles else ():
        group.store(ELEMENT, handles or ())
        for task in objects(handles or (), "task"):
            task.store("<group>", (group,))
    return handles


def _function_at(arguments: Arguments, place: int | str) -> tuple[Values, Arguments]:
    """The function that a call is given, and the arguments that follow it."""
    if isinstance(place, str):
        return arguments.get(None, place), Arguments()
    for index, values in list(enumerate(arguments.positional))[place:]:
        if not all(isinstance(atom, Const) for atom in values):
            return values, arguments.after(index + 1)
    named = (values for values in arguments.keywords.values() if any(map(spawning.is_callable, values)))
    return next(named, ()), Arguments()


def _start(run: Run, row: rows.Starts, arguments: Arguments, node: n.Node) -> Values | None:
    target, passed = _function_at(arguments, row.target)
    if not target:
        return None
    if row.is_packed or (not passed.positional and arguments.get(None, "args")):
        passed = spawning.packed(run, passed.get(0) or arguments.get(None, "args"), (), node)
    if not any(map(unread.is_coroutine, target)):
        spawning.note_called_target(run, target, node)
    if row.kind == "task":
        return tasks.start(run, row, target, passed, node)
    if row.copies:
        copies = arguments.get(row.target + 2, row.copies) or (Const(1),)
        with run.within(loops=(*run.place.loops, spawning.rounds_of(run, copies, node))):
            handles = spawning.start_call(run, row.kind, target, given(run.unknown()).then(passed), node)
    else:
        handles = spawning.start_call(
            run, "thread" if row.kind == "greenlet" else row.kind, target, passed, node
        )
    for handle in objects(handles):
        handle.store("daemon", TRUE if row.is_daemon else ())
        if handle.actor:
            handle.actor.is_greenlet, handle.actor.start_method = row.kind == "greenlet", row.start_method
    if row.copies and "join" not in arguments.keywords:
        for handle in objects(handles):
            handle.store("<group>", handles)  # the death of one ends the others, and is raised here
        run.op("join", handles, node)
        return NONE
    return handles


def _call_back(run: Run, row: rows.CallsBack, callee: Values, arguments: Arguments, node: n.Node) -> Values:
    target, passed = _function_at(arguments, row.target)
    if row.where == "exit" and target:
        spawning.callback(run, target, passed, node, row.where, is_once=True)
        return target
    if row.where != "lifespan":
        for atom in target:
            spawning.offer_callback(run, atom, passed, node, row.where)
        return unread.opaque(run, callee, arguments, node)
    others = {name: values for name, values in arguments.keywords.items() if name != row.target}
    application = unread.opaque(run, callee, arguments._replace(keywords=others), node)
    if target:
        spawning.callback(run, target, given(application), node, row.where, is_once=True)
    return application
