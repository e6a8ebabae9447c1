"""The methods of the standard library's objects, and of unknown objects."""

from __future__ import annotations

from qlint import library
from qlint.interpret import (
    container_calls,
    escapes,
    logs,
    makers,
    relevance,
    rows,
    spawning,
    tasks,
    unread,
    views,
)
from qlint.interpret.run import Effect, Run
from qlint.library.rows import Makes
from qlint.model.events import Change, Danger, Op
from qlint.model.locks import lock_identity
from qlint.model.resolve import contents, resolve
from qlint.model.scopes import Namespace
from qlint.model.values import (
    CONTAINERS,
    GROUPS,
    HANDLES,
    ITEM,
    NONE,
    SIGNALLING,
    TRUE,
    Arguments,
    Atom,
    Const,
    Derived,
    Holder,
    Obj,
    Unknown,
    Values,
    derived,
    objects,
    queue_behind,
    union,
)
from qlint.syntax import nodes as n

_SIGNALLING = HANDLES | GROUPS | SIGNALLING
_QUEUE_KEYWORDS = frozenset({"block", "timeout", "item", "obj", "blocking"})
_OWN_CODE = ("qsize", "put", "get", "init")


def construct(run: Run, name: str, arguments: Arguments, node: n.Node) -> Obj:
    made = run.make(library.KINDS[name], node, arguments)
    made.store("<type>", (Const(name),))
    made.is_foreign = relevance.is_foreign(run, arguments)
    if made.kind == "queue":
        made.queue_type = library.QUEUE_TYPES[name]
        views.add_views(run, made, node)
        if run.tails and not run.is_rehearsing:
            run.queues.append(made)
            run.effects |= Effect.MAKES * (not made.is_foreign)
    elif made.kind in ("executor", "pool"):
        spawning.start_initializer(run, made, node)
    elif made.kind in ("thread", "process"):
        spawning.note_called_target(run, spawning.target_given_to(made), node)
        if isinstance(row := library.ROWS[name], Makes) and row.is_daemon:
            made.store("daemon", TRUE)
    return made


def call(run: Run, receiver: Values, name: str, arguments: Arguments, node: n.Node) -> Values:
    if name == "result" and _is_task_of_a_call(receiver):
        return receiver
    is_operation = name in library.QUEUE_METHODS and _fits_a_queue(run, receiver, name, arguments, node)
    is_on_the_task = name in ("cancel", "done") and _is_task_of_a_call(receiver)
    known = resolve(receiver, items=not is_on_the_task, imports=is_operation)
    if (usual := makers.usual_name(known, name)) != name:
        result = call(run, receiver, usual, arguments, node)
        if isinstance(op := getattr(result[0], "origin", None), Op):
            op.written = name
        return result
    if name == "clone" and (ends := views.ends_among(known)):
        return views.clone(run, ends, node)
    kinds = {atom.kind for atom in objects(known)}
    is_open = any(isinstance(atom, Unknown) for atom in known)
    # A field that holds only None so far is filled by an actor that has yet to be interpreted.
    is_open |= (is_operation or name in library.SIGNAL_METHODS) and known == NONE and receiver != NONE
    if is_open and not kinds and name in library.QUEUE_METHODS:
        escapes.publish(run, arguments.atoms())  # the name does not prove that it leaves a queue be
    if name == "__init__":
        return _initialise(run, receiver, arguments, node)
    if name == "task_done" or (
        name in library.QUEUE_METHODS and ("queue" in kinds or (is_open and is_operation))
    ):
        return _operate(run, receiver, known, name, arguments, node)
    if (
        "queue" in kinds
        and name.removeprefix("_") not in _OWN_CODE
        and not any(o.cls for o in objects(known))
    ):
        return (run.op(name, receiver, node, arguments).result,)
    if name == "create_future" and not arguments.atoms():
        return (construct(run, "asyncio.Future", arguments, node),)
    if (started := spawning.call_method(run, known, name, arguments, node)) is not None:
        return started
    if (row := makers.row_of_member(run, known, name)) is not None:
        callee = tuple(atom.member(name) for atom in receiver if isinstance(atom, Holder))
        if (applied := rows.apply(run, row, callee, known, arguments, node)) is not None:
            return applied
    is_signal = name in library.SIGNAL_METHODS or name in ("join", "shutdown", "get")
    if (is_signal and kinds & _SIGNALLING) or (is_open and _fits_a_signal(name, arguments)):
        return _signal(run, receiver, name, arguments, node)
    if "listener" in kinds and name in ("start", "stop"):
        return logs.steer_listener(run, objects(known, "listener")[0], name, node)
    if name in library.LOGGING_METHODS and "logger" in kinds:
        return logs.log(run, node)
    if logs.looks_like_logging(run, name, arguments, node):
        return logs.log_unproved(run, arguments, node)
    if name in ("enter_context", "enter_async_context") and "exit-stack" in kinds:
        return _push(run, arguments.get(0), "async" in name, node)
    if name == "addHandler":
        run.log_handlers.append(arguments.get(0))
    if name == "get" and (entry := container_calls.entry_of_item(run, receiver, arguments)):
        return entry
    if kinds & CONTAINERS:
        return container_calls.call_method(
            run, receiver if objects(receiver) else known, name, arguments, node
        )
    return _other(run, receiver, known, name, arguments, node)


def _push(run: Run, manager: Values, is_async: bool, node: n.Node) -> Values:
    """An exit stack closes it later, by a call that is not followed."""
    entered = (
        tuple(atom for closer in objects(manager, "closer") for atom in closer.arguments.get(0)) or manager
    )
    if objects(manager, "lock", "condition"):
        acquisition = run.op("acquire", manager, node)
        acquisition.suspends, acquisition.is_scoped = is_async, True
    run.locks = union(run.locks, lock_identity(manager))
    escapes.let_out(run, [*views.ends_among(entered), *objects(entered, "instance")])
    return tasks.done(run, entered, node) if is_async else entered


def _is_task_of_a_call(receiver: Values) -> bool:
    """`create_task(q.get())` is known by the item that it will give, and is no item itself."""
    return any(
        isinstance(atom, Unknown) and isinstance(atom.origin, Op) and atom.origin.is_detached
        for atom in resolve(receiver, items=False, imports=False)
    )


def _initialise(run: Run, receiver: Values, arguments: Arguments, node: n.Node) -> Values:
    """The constructor of a base class that is not in the project."""
    for made in objects(receiver):
        made.arguments = arguments
        if made.kind in ("thread", "process"):
            spawning.note_called_target(run, spawning.target_given_to(made), node)
        if made.kind in ("instance", "listener") and made.cls and made.cls.foreign_bases:
            unread.release(run, arguments.atoms(), node, makers.calls_back_on(run, (made,)))
    return NONE


def _fits_a_queue(run: Run, receiver: Values, name: str, arguments: Arguments, node: n.Node) -> bool:
    """Whether a queue could take this call. `settings.get("name")` and `", ".join(parts)` are not its."""
    count, first = len(arguments.positional), arguments.get(0)
    if not _QUEUE_KEYWORDS.issuperset(arguments.keywords):
        return False
    if name == "get":
        return all(map(_is_flag, first)) or any(map(relevance.is_concurrent, receiver))
    if name.startswith("put"):
        return 0 < count + len(arguments.keywords) + bool(arguments.rest) <= 3
    if name == "join":
        return not first or run.keyword_before(node) == ""
    return count == 0


def _is_flag(atom: Atom) -> bool:
    if isinstance(atom, Unknown):
        return atom.annotation == ("bool",) or (bool(atom.default) and all(map(_is_flag, atom.default)))
    return isinstance(atom, Const) and isinstance(atom.value, bool)


def _fits_a_signal(name: str, arguments: Arguments) -> bool:
    if name in ("set", "clear", "is_set", "exception", "done", "cancelled"):
        return not arguments.atoms()
    return name in library.SIGNAL_METHODS and len(arguments.positional) <= 2


def _operate(
    run: Run, receiver: Values, known: Values, name: str, arguments: Arguments, node: n.Node
) -> Values:
    effects, op = run.effects, run.op(name, receiver, node, arguments)
    if run.is_rehearsing:
        return (op.result,)
    if run.frame.namespace.is_member or any(map(relevance.is_concurrent, known)) or name == "task_done":
        is_use = op.method in ("get", "task_done", "join", "shutdown")
        run.effects = effects | (Effect.USES if is_use else Effect.PUTS)
        run.place.actor.uses_queues = True
    for atom in known:
        if isinstance(atom, Unknown) and op.method in ("put", "get", "task_done", "qsize"):
            atom.used_as_queue = True
        if op.method == "put" and isinstance(queue := queue_behind(atom), Holder):
            queue.store(ITEM, op.item)
    if op.method == "put":
        for end in views.ends_among(tuple(contents(op.item, 2))):
            end.is_listed = True
        escapes.hand_on(op.item)
        for sent in objects(op.item, *CONTAINERS):
            sent.was_put = True
            relevance.note_store(run, sent.home, (sent,))
        if not objects(known, "queue"):
            escapes.let_out(run, op.item)
    return (op.result,)


def _signal(run: Run, receiver: Values, name: str, arguments: Arguments, node: n.Node) -> Values:
    name = {"isSet": "is_set", "notifyAll": "notify_all"}.get(name, name)
    if name == "clear":
        run.emit(Change(receiver, name), node)
    op = run.op(name, receiver, node, arguments)
    if not objects(receiver):
        unread.lose_track(run, objects(arguments.atoms(), "queue"), node)
    if name in ("set_result", "set_exception"):
        unread.release(run, arguments.atoms(), node)
    elif name == "acquire":
        run.locks = union(run.locks, lock_identity(receiver))
    elif name == "release":
        released = lock_identity(receiver)
        run.locks = tuple(lock for lock in run.locks if lock not in released)
    return (op.result,)


def _other(
    run: Run, receiver: Values, known: Values, name: str, arguments: Arguments, node: n.Node
) -> Values:
    if all(isinstance(atom, Const) and not hasattr(atom.value, name) for atom in known):
        known = receiver  # code that was not interpreted, or not yet, has replaced the placeholder
    if all(isinstance(atom, Const | Derived) for atom in known):
        if not all(isinstance(atom, Const) for atom in known):
            unread.lose_track(run, arguments.atoms(), node)
        return derived("text", *arguments.positional)
    if name in library.CHANGING_METHODS or name in ("values", "items"):
        is_imported = any(isinstance(a, Unknown) and isinstance(a.root, Namespace) for a in known)
        if name in library.ADDING_METHODS or not is_imported:
            unread.release(run, arguments.atoms(), node)
            return container_calls.call_method(run, receiver, name, arguments, node)
    danger = Danger.CALL
    if name == "get" and _is_a_request(known, arguments):
        danger = Danger.INPUT_OUTPUT
    elif name in library.SAFE_METHODS:
        danger = Danger.NONE
    elif name in library.TEXT_METHODS:
        danger = Danger.LOOKUP
    if name in ("readinto", "recv_into", "recvfrom_into"):
        run.emit(Change(arguments.get(0), name), node)
    if name in ("write_text", "write_bytes"):
        run.emit(Change(receiver, "rewrite"), node)
    callee = tuple(atom.member(name) for atom in receiver if isinstance(atom, Holder))
    return unread.opaque(run, callee, arguments, node, danger)


def _is_a_request(owners: Values, arguments: Arguments) -> bool:
    made_by = (name for owner in owners for name in makers.names_of(owner))
    has_options = not library.REQUEST_ARGUMENTS.isdisjoint(arguments.keywords)
    return has_options or not library.CLIENTS.isdisjoint(made_by)
