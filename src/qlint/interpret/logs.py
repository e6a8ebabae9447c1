"""Logging, which cannot raise, but runs the program's handlers in the caller's thread."""

from __future__ import annotations

from qlint import library
from qlint.interpret import unread
from qlint.interpret.run import Run
from qlint.model.values import Arguments, Const, Derived, Values, given, objects
from qlint.syntax import nodes as n


def looks_like_logging(run: Run, method: str, arguments: Arguments, node: n.Node) -> bool:
    """For an unknown owner. A logger is told something, and gives nothing back that anyone keeps."""
    is_told = method in library.LOGGING_METHODS and bool(arguments.atoms())
    return is_told and run.keyword_before(node) in ("", "return")


def log_unproved(run: Run, arguments: Arguments, node: n.Node) -> Values:
    if not _is_text(arguments.get(0)):  # perhaps no logger after all, as in `request.success(callback)`
        unread.release(run, arguments.atoms(), node)
    return log(run, node)


def log(run: Run, node: n.Node) -> Values:
    handlers, run.log_handlers = run.log_handlers, []
    for handler in objects(atom for values in handlers for atom in values):
        if handler.kind == "log-sink" and not handler.cls:
            run.call_method(handler.arguments.get(0, "queue"), "put", given(run.unknown()), node)
        elif handler.cls and handler.cls.stored("emit"):
            with run.within(is_guarded=True):
                run.call_method((handler,), "emit", given(run.unknown()), node)
    run.log_handlers = handlers
    return run.unknown()


def _is_text(values: Values) -> bool:
    return any(
        (isinstance(atom, Const) and isinstance(atom.value, str))
        or (isinstance(atom, Derived) and atom.operator in ("text", "%", "str", "repr"))
        for atom in values
    )
