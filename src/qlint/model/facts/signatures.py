"""The calls that each kind of queue accepts."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.model import library
from qlint.model.events import Assume, Event, LoopHead, Op
from qlint.model.paths import handlers_above
from qlint.model.queues import Queue
from qlint.model.resolve import resolve
from qlint.model.values import Const, Obj, Unknown

_PROTOCOLS = {
    "__len__": ("has no length", "use `qsize()`"),
    "__iter__": ("cannot be iterated over", "use `iter(q.get, sentinel)`, or `get()` in a loop"),
    "__contains__": ("does not support `in`", "keep a set beside it"),
}
_CONTAINER_METHODS = frozenset(
    "append appendleft pop popleft extend clear add remove size peek isEmpty is_empty".split()
)


def _parameters(queue: Queue, op: Op) -> tuple[str, ...] | None:
    kind = queue.type
    if op.method not in ("put", "get", "join", "task_done", "empty", "full", "qsize"):
        return None
    item = ("obj" if kind.family == "process" else "item",) if op.method == "put" else ()
    can_wait = (
        op.spelling in ("put", "get")
        and kind.family != "asyncio"
        and kind.name != "multiprocessing.SimpleQueue"
    )
    return (*item, "block", "timeout") if can_wait else item


def misuse(queue: Queue, op: Op) -> tuple[str, str] | None:
    """What is wrong with this call, and what to do instead."""
    kind = queue.type
    cls = queue.atom.cls if isinstance(queue.atom, Obj) else None
    is_extended = cls is not None and (
        len(cls.foreign_bases) > 1 or op.spelling == "__contains__" and bool(cls.stored("__iter__"))
    )
    if (
        kind.family == "bridge"
        or kind.name.startswith("gevent")
        or is_extended
        or (cls and cls.stored(op.spelling) and op.method[0] == "_")
    ):
        return None
    first = resolve(op.arguments.get(0 if op.method == "get" else 1), items=False)
    is_number = (
        len(first) == 1
        and isinstance(first[0], Const)
        and type(first[0].value) in (int, float)
        and first[0].value not in (0, 1)
    )
    if (
        op.spelling in ("get", "put")
        and is_number
        and len(op.arguments.positional) < 2 + (op.method == "put")
        and kind.family != "asyncio"
    ):
        return (
            f"this number is taken as `block`, so the call on {queue} has no timeout",
            "write `timeout=` before it",
        )
    if kind.name not in library.QUEUE_TYPES:
        return None
    if op.spelling in _PROTOCOLS:
        problem, advice = _PROTOCOLS[op.spelling]
        return f"{queue} {problem}, so this raises TypeError", advice
    if op.spelling in kind.lacks or op.spelling in _CONTAINER_METHODS:
        joinable = "use `JoinableQueue`" if kind.family == "process" else "use `queue.Queue`"
        advice = (
            joinable if op.method in ("join", "task_done") else "use a method that this kind of queue has"
        )
        return f"`{kind.name}` has no `{op.spelling}()`, so this raises AttributeError", advice
    parameters = _parameters(queue, op)
    if parameters is None or op.arguments.rest:
        return None
    wrong = [name for name in op.arguments.keywords if name not in parameters]
    if wrong or len(op.arguments.positional) > len(parameters):
        what = f"no `{wrong[0]}` argument" if wrong else "fewer arguments"
        advice = (
            "wrap it in `asyncio.wait_for()` for a timeout"
            if kind.family == "asyncio"
            else f"it takes: ({', '.join(parameters)})"
        )
        return f"`{op.spelling}()` of `{kind.name}` takes {what}, so this raises TypeError", advice
    return None


def is_expected_to_fail(op: Op) -> bool:
    """Code that serves several kinds of queue asks first, or catches the error."""
    is_caught = any(name in ("AttributeError", "TypeError") for names in handlers_above(op) for name in names)
    function = op.place.frame.function
    code = op.module.code[function.node.start : op.node.start] if function else ""
    return is_caught or "hasattr(" in code or "isinstance(" in code


def constant_tests(queue: Queue) -> Iterator[tuple[Event, str, str]]:
    """Tests that are always true, though they read as "has items" or "is empty"."""
    cls = queue.atom.cls if isinstance(queue.atom, Obj) else None
    if cls and (cls.stored("__len__") or cls.stored("__bool__")) or queue.type.name.startswith("gevent"):
        return
    for actor in dict.fromkeys(op.actor for op in queue.all_ops):
        in_header = None
        for event in actor.events:
            in_header = (
                event.statement if isinstance(event, LoopHead) and not event.loop.is_for else in_header
            )
            if not isinstance(event, Assume) or not event.holds:
                continue
            tested = resolve(event.test, items=False, imports=False)
            only = tested[0] if len(tested) == 1 else None
            if only is queue.atom and queue.made and event.statement is in_header:
                yield (
                    event,
                    f"{queue} is true even when it is empty, so this never ends the loop",
                    "stop on a sentinel, or on `Empty`",
                )
            elif (
                isinstance(only, Unknown)
                and only.parent is queue.atom
                and only.key in ("empty", "full", "qsize")
            ):
                yield (
                    event,
                    f"`{only.key}` is not called here, and a method is always true",
                    f"write `{only.key}()`",
                )
