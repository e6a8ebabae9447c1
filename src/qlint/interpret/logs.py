"""Logging, which cannot raise, but runs the program's handlers in the caller's thread."""

from __future__ import annotations

from functools import partial

from qlint import library
from qlint.interpret import escapes, spawning, unread
from qlint.interpret.run import Run
from qlint.model.events import Danger, Event
from qlint.model.scopes import Class
from qlint.model.values import NONE, TRUE, Arguments, Const, Derived, Obj, Values, given, objects
from qlint.syntax import nodes as n

_ANY_ERROR_IS_LOGGED = [(("Exception",), lambda: None)]


def looks_like_logging(run: Run, method: str, arguments: Arguments, node: n.Node) -> bool:
    """For an unknown owner. A logger is told something, and gives nothing back that anyone keeps."""
    is_told = method in library.LOGGING_METHODS and bool(arguments.atoms())
    return is_told and run.keyword_before(node) in ("", "return")


def log_unproved(run: Run, arguments: Arguments, node: n.Node) -> Values:
    if not _is_text(arguments.get(0)):  # perhaps no logger after all, as in `request.success(callback)`
        unread.release(run, arguments.atoms(), node)
    escapes.publish(run, arguments.atoms())
    return log(run, node)


def log(run: Run, node: n.Node) -> Values:
    handlers, run.log_handlers = run.log_handlers, []
    for handler in objects(atom for values in handlers for atom in values):
        if handler.kind == "log-sink" and not (handler.cls and _writes_for_itself(handler.cls)):
            record = partial(
                _imply, run, handler.arguments.get(0, "queue"), "put_nowait", node, run.unknown()
            )
            run.attempt(record, _ANY_ERROR_IS_LOGGED, node)
        elif handler.cls and handler.cls.stored("emit"):
            with run.within(is_guarded=True):
                run.call_method((handler,), "emit", given(run.unknown()), node)
    run.log_handlers = handlers
    return run.unknown()


def _writes_for_itself(cls: Class) -> bool:
    return bool(cls.stored("emit") or cls.stored("enqueue"))


def _imply(run: Run, queue: Values, method: str, node: n.Node, *arguments: Values) -> None:
    """A call that the library makes."""
    first = len(run.ops)
    run.call_method(queue or run.unknown(), method, given(*arguments), node)
    for op in run.ops[first:]:
        op.is_implied = True


def steer_listener(run: Run, listener: Obj, method: str, node: n.Node) -> Values:
    """A `QueueListener` takes records in a daemon thread until `stop()` sends it None."""
    queue = listener.arguments.get(0, "queue")
    if listener.cls or not queue:
        return run.unknown()
    if method == "stop":
        _imply(run, queue, "put_nowait", node, NONE)
        run.op("join", (listener.member("<thread>"),), node)
        return NONE
    if run.place.actor.kind == "caller" and any(
        thread.made.actor is not run.place.actor for thread in objects(listener.stored("<thread>"))
    ):
        return NONE  # it has one thread at a time, so this follows a `stop()`

    def acknowledge() -> None:
        if not any(made.queue_type and "task_done" in made.queue_type.lacks for made in objects(queue)):
            _imply(run, queue, "task_done", node)

    def handle(record: Values) -> None:
        run.attempt(partial(run.risk, Danger.INPUT_OUTPUT, node), _ANY_ERROR_IS_LOGGED, node)
        acknowledge()

    def listen() -> None:
        records = run.make("calls", node, given(run.attribute(queue, "get", node), NONE))
        run.iterate((records,), node, handle)
        acknowledge()

    thread = run.make("thread", node)
    thread.store("daemon", TRUE)
    thread.store("<carried>", queue)
    listener.store("<thread>", (thread,))
    spawning.spawn(run, "thread", thread, run.emit(Event(), node), (listener,), listen)
    return NONE


def _is_text(values: Values) -> bool:
    return any(
        (isinstance(atom, Const) and isinstance(atom.value, str))
        or (isinstance(atom, Derived) and atom.operator in ("text", "%", "str", "repr"))
        for atom in values
    )
