"""Interprets `with` statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from qlint import library
from qlint.interpret import assignments, errors, frames, invoking, tasks, views
from qlint.interpret.flow import Cleanup
from qlint.interpret.run import Run
from qlint.library.rows import Limits
from qlint.model.events import Risk
from qlint.model.locks import lock_identity
from qlint.model.values import (
    GROUPS,
    NO_ARGUMENTS,
    Function,
    Obj,
    Suspended,
    Unknown,
    Values,
    given,
    objects,
    type_name,
    union,
)
from qlint.syntax import nodes as n

Body = Callable[[Values], None]


def execute_with(run: Run, statement: n.With) -> None:
    def nest(items: Sequence[tuple[n.Expr, n.Expr | None]]) -> None:
        if not items:
            run.execute(statement.body)
            return
        manager, target = items[0]

        def body(entered: Values) -> None:
            if target:
                assignments.assign(run, target, entered)
            nest(items[1:])

        made = run.evaluate(manager)
        call = getattr(made[0], "origin", None)
        if statement.is_async and target and isinstance(call, Risk) and call.node is manager:
            tasks.note_awaited(call)  # unlike a lock, it has to fetch what it gives
        _enter(run, made, manager, statement.is_async, body)

    nest(statement.items)


def _enter(run: Run, manager: Values, node: n.Node, is_async: bool, body: Body) -> None:
    first = manager[0]
    if isinstance(first, Suspended) and first.is_generator and not first.function.node.decorator_names:
        body(manager)  # it is made a manager by something that was not read
    elif (
        isinstance(first, Suspended) and first.is_generator and invoking.is_worth_iterating(run, first, node)
    ):
        _through_generator(run, first, node, body)
    elif isinstance(first, Obj) and first.cls and first.cls.stored("__aexit__" if is_async else "__exit__"):
        _through_methods(run, manager, node, is_async, body)
    elif isinstance(first, Obj) and first.kind == "closer":
        _then_close(run, first.arguments.get(0, "thing") or run.unknown(), node, is_async, body)
    elif isinstance(first, Obj) and first.kind == "suppress":
        caught = tuple(name for names in first.arguments.positional for name in errors.caught_names(names))
        run.attempt(lambda: body(manager), [(caught, lambda: None)], node)
    elif isinstance(first, Obj) and first.kind == "exit-stack":
        outer = run.locks
        with run.within(is_guarded=True):  # what was pushed onto it may handle errors
            run.enclose(lambda: body(manager), lambda: setattr(run, "locks", outer), node)
    elif isinstance(first, Obj) and first.kind == "deadline":
        row = library.ROWS[type_name(first)]
        tasks.with_deadline(run, lambda: body(manager), node, row.raises if isinstance(row, Limits) else "")
    elif views.ends_among(manager):
        run.protect(lambda: body(manager), lambda: run.op("close", manager, node), node)
    elif groups := objects(manager, *GROUPS):

        def leave() -> None:
            if is_async and run.place.has_deadline:
                run.op("cancel", manager, node)
            run.op("terminate" if groups[0].kind == "pool" else "join", manager, node).suspends = is_async

        run.enclose(lambda: body(manager), leave, node)
    else:
        _holding(run, manager, node, is_async, body)


def _then_close(run: Run, thing: Values, node: n.Node, is_async: bool, body: Body) -> None:
    def close() -> None:
        result = run.call_method(thing, "aclose" if is_async else "close", NO_ARGUMENTS, node)
        if is_async:
            tasks.wait(run, result, node)

    if any(isinstance(atom, Suspended) for atom in thing):
        body(thing)  # a loop that leaves a generator is taken to close it
    else:
        run.protect(lambda: body(thing), close, node)


def _holding(run: Run, manager: Values, node: n.Node, is_async: bool, body: Body) -> None:
    """Anything else may be a lock, and is known by its identity."""
    is_lock = any(isinstance(atom, Unknown | Suspended) for atom in manager) or objects(
        manager, "lock", "condition", "semaphore"
    )
    if not is_lock:
        body(manager)
        return
    acquisition = run.op("acquire", manager, node)
    acquisition.suspends, acquisition.is_scoped = is_async, True
    outer = run.locks
    held = lock_identity(manager)
    run.locks = union(outer, held)

    def leave() -> None:
        run.op("release", manager, node).is_scoped = True
        run.locks = tuple(lock for lock in run.locks if lock in outer or lock not in held)

    run.enclose(lambda: body(manager), leave, node)


def _through_methods(run: Run, manager: Values, node: n.Node, is_async: bool, body: Body) -> None:
    def special(name: str, *arguments: Values) -> Values:
        method = f"__a{name}__" if is_async else f"__{name}__"
        result = run.call_method(manager, method, given(*arguments), node)
        return tasks.wait(run, result, node) if is_async else result

    entered = special("enter")
    is_self = all(isinstance(atom, Unknown) and not _is_queue_method(atom) for atom in entered)
    # It may be a lock of the project's own, unless this actor has made it for itself.
    run.locks = union(
        run.locks, tuple(made for made in objects(manager) if made.made.actor is not run.place.actor)
    )

    def leave() -> None:
        special("exit", run.unknown(), run.unknown(), run.unknown())
        run.locks = tuple(lock for lock in run.locks if lock not in manager)

    def block() -> None:
        run.protect(lambda: body(manager if is_self else entered), leave, node)

    exits = (
        made.cls.stored("__aexit__" if is_async else "__exit__") for made in objects(manager) if made.cls
    )
    if any(
        isinstance(method, Function) and _returns_true(method.node.code.body)
        for found in exits
        for method in found
    ):
        run.attempt(block, [(("Exception",), lambda: None)], node)
    else:
        block()


def _returns_true(body: Sequence[n.Stmt]) -> bool:
    """That is how `__exit__` swallows an error."""
    for statement in body:
        if isinstance(statement, n.If):
            if any(map(_returns_true, (*(branch for _, branch in statement.branches), statement.otherwise))):
                return True
        elif isinstance(statement, n.Simple) and statement.keyword == "return":
            return any(isinstance(value, n.Constant) and value.value is True for value in statement.operands)
    return False


def _is_queue_method(atom: Unknown) -> bool:
    return isinstance(atom.parent, Obj) and atom.parent.kind == "queue"


def _through_generator(run: Run, generator: Suspended, node: n.Node, body: Body) -> None:
    """`@contextmanager`: the block runs at the `yield`, and its exceptions are raised there."""
    outer, cleanup = run.place, Cleanup()

    def on_yield(entered: Values) -> None:
        if not cleanup.arrivals:
            with run.within(frame=outer.frame, exits=(*outer.exits, cleanup), caught=outer.caught):
                body(entered)
                run.gather(cleanup, node)

    frames.resume(run, generator, node, on_yield)
    if cleanup.arrivals:
        run.scatter(cleanup, node)
