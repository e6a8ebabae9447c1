"""The calls that each kind of queue accepts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import branches, classes
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Assume, Event, LoopHead, Op
from qlint.model.handlers import handlers_above
from qlint.model.model import Model, model_fact
from qlint.model.queues import PROBES, Queue, actors_of
from qlint.model.resolve import resolve
from qlint.model.values import Atom, Const, Unknown
from qlint.syntax.nodes import Call

_PROTOCOLS = {
    "__len__": "has no length",
    "__iter__": "cannot be iterated over",
    "__contains__": "does not support `in`",
}
_FIRST_WITH_SHUTDOWN = (3, 13)

_CONTAINER_METHODS = frozenset(
    {"append", "appendleft", "pop", "popleft", "extend", "clear", "add", "remove"}
    | {"size", "peek", "isEmpty", "is_empty"}
)


class Misuse(NamedTuple):
    problem: str
    advice: str


def misuse(op: Op) -> Misuse | None:
    """What is wrong with this call, if it is wrong for everything that its receiver can be."""
    found = [_misuse_of(queue, op) for queue in op.queues]
    if not found or not all(found):
        return None
    queues = [queue.atom for queue in op.queues]
    is_only_on_queues = all(
        isinstance(target, Const) or target in queues or _has_no_length(target, op) for target in op.targets
    )
    return found[0] if is_only_on_queues and not _is_expected_to_fail(op) else None


def _has_no_length(target: Atom, op: Op) -> bool:
    """A project's stand-in for a queue, such as a backport, fails in the same way if all of it was read."""
    cls = classes.class_of(target) if op.spelling == "__len__" else None
    is_plain = cls is not None and not cls.decorators and set(cls.foreign_bases) <= {"typing.Generic"}
    return is_plain and not classes.defines(target, "__len__")


def _misuse_of(queue: Queue, op: Op) -> Misuse | None:
    if op.is_implied or _may_be_supplied(queue, op):
        return None
    if queue.type.is_foreign and queue.type.name in library.QUEUE_TYPES:
        return _missing_method(queue, op) if op.written in queue.type.lacks else None
    if _is_too_new(queue, op):
        problem = "`shutdown()` came with Python 3.13, so this raises AttributeError on the project's oldest"
        return Misuse(problem, "stop the consumers with sentinels, or require Python 3.13")
    if _has_number_for_block(queue, op):
        problem = f"this number is taken as `block`, so the call on {queue} has no timeout"
        return Misuse(problem, "write `timeout=` before it")
    if queue.type.name not in library.QUEUE_TYPES:
        return None
    return _missing_method(queue, op) or _wrong_arguments(queue.type, op)


def has_shutdown(queue: Queue) -> bool:
    """On every Python that the project is for."""
    python = queue.model.python
    return (
        not queue.type.is_foreign
        and "shutdown" not in queue.type.lacks
        and (python or (0, 0)) >= _FIRST_WITH_SHUTDOWN
    )


def _is_too_new(queue: Queue, op: Op) -> bool:
    is_plain = op.method == "shutdown" and not queue.type.is_foreign and "shutdown" not in queue.type.lacks
    is_old = queue.model.python and not has_shutdown(queue) and not classes.class_of(queue.atom)
    return bool(is_plain and is_old) and ".version_info" not in op.module.uses().names


def _may_be_supplied(queue: Queue, op: Op) -> bool:
    """Whether a subclass can give the call a meaning."""
    cls = classes.class_of(queue.atom)
    if cls is None:
        return False
    is_searched_by_iterating = op.spelling == "__contains__" and bool(cls.stored("__iter__"))
    is_own_protocol = op.method.startswith("_") and bool(cls.stored(op.spelling))
    return len(cls.foreign_bases) > 1 or is_searched_by_iterating or is_own_protocol


def _has_number_for_block(queue: Queue, op: Op) -> bool:
    """`get(5)` reads as a timeout. 0 and 1 are old spellings of False and True."""
    position = {"get": 0, "put": 1}.get(op.spelling)
    if position is None or len(op.arguments.positional) != position + 1 or queue.type.family == "asyncio":
        return False
    block = resolve(op.arguments.get(position), items=False)
    value = block[0].value if len(block) == 1 and isinstance(block[0], Const) else None
    return type(value) in (int, float) and value not in (0, 1)


def _missing_method(queue: Queue, op: Op) -> Misuse | None:
    kind = queue.type
    if op.spelling in _PROTOCOLS:
        return Misuse(f"{queue} {_PROTOCOLS[op.spelling]}, so this raises TypeError", _instead(kind, op))
    if op.written not in kind.lacks and op.spelling not in _CONTAINER_METHODS:
        return None
    return Misuse(f"`{kind.name}` has no `{op.written}()`, so this raises AttributeError", _instead(kind, op))


def _instead(kind: library.QueueType, op: Op) -> str:
    """Advice that this very kind of queue can take."""
    if op.method == "__iter__":
        is_awaited = kind.family == "asyncio"
        return (
            "use `await q.get()` in a loop"
            if is_awaited
            else "use `iter(q.get, sentinel)`, or `get()` in a loop"
        )
    if op.method == "__contains__":
        return "keep a set beside it"
    wanted = "qsize" if op.method == "__len__" else op.spelling
    if wanted != op.spelling and wanted not in kind.lacks:
        return "use `qsize()`"
    relatives = (
        other
        for other in library.QUEUE_TYPES.values()
        if other.family == kind.family and not other.is_foreign
    )
    other = next((other for other in relatives if wanted not in other.lacks), None)
    if other and wanted in kind.lacks and not kind.is_foreign:
        return f"use a `{other.name}`, which has `{wanted}()`"
    return "use a method that this kind of queue has"


def _wrong_arguments(kind: library.QueueType, op: Op) -> Misuse | None:
    if op.method not in ("put", "get", "join", "task_done", *PROBES) or op.arguments.rest:
        return None
    if isinstance(op.node, Call) and any(name is None for name, _ in op.node.keywords):
        return None  # what `**` passes may be chosen to suit the queue
    parameters = _parameters(kind, op)
    wrong = [name for name in op.arguments.keywords if name not in parameters]
    if not wrong and len(op.arguments.positional) <= len(parameters):
        return None
    what = f"no `{wrong[0]}` argument" if wrong else "fewer arguments"
    problem = f"`{op.spelling}()` of `{kind.name}` takes {what}, so this raises TypeError"
    takes = f"it takes: ({', '.join(parameters)})" if parameters else "it takes no arguments"
    if kind.has_timeouts or op.spelling not in ("put", "get", "join"):
        return Misuse(problem, takes)
    if kind.family != "asyncio":
        return Misuse(problem, "use a `multiprocessing.Queue`, which can wait for a limited time")
    at_once = f", or use `{op.method}_nowait()` not to wait at all" * (op.method != "join")
    return Misuse(problem, f"wrap it in `asyncio.wait_for()` for a timeout{at_once}")


def _parameters(kind: library.QueueType, op: Op) -> tuple[str, ...]:
    item = ("obj" if kind.family == "process" else "item",) if op.method == "put" else ()
    return (*item, "block", "timeout") if kind.has_timeouts and op.spelling in ("put", "get") else item


def _is_expected_to_fail(op: Op) -> bool:
    """Code that serves several kinds of queue asks first, or catches the error."""
    is_caught = any(name in ("AttributeError", "TypeError") for names in handlers_above(op) for name in names)
    function = op.place.frame.function
    names = op.module.uses(function.node).names if function else frozenset()
    return is_caught or not names.isdisjoint(("hasattr", "getattr", "isinstance"))


def constant_tests(queue: Queue) -> Iterator[tuple[Event, Misuse]]:
    """Tests that are always true, though they read as "has items" or "is empty"."""
    if classes.defines(queue.atom, "__len__", "__bool__"):
        return
    users = set(actors_of(queue.all_ops))
    for test, only, ends_loop in _tests_of_queues(queue.model).get(queue.atom, ()):
        if test.actor in users and (found := _constant_test(queue, only, ends_loop)):
            yield test, found


@model_fact
def _tests_of_queues(model: Model) -> dict[Atom, list[tuple[Assume, Atom, bool]]]:
    """The tests of a queue or of its method, each with what is tested, and whether it is a `while`'s."""
    whiles = {head.statement for head in model.events(LoopHead) if not head.loop.is_for}
    found: dict[Atom, list[tuple[Assume, Atom, bool]]] = {}
    for test in model.events(Assume):
        tested = resolve(test.test, items=False, imports=False) if test.holds else ()
        if len(tested) == 1:
            [only] = tested
            owner = only.parent if isinstance(only, Unknown) and only.key in PROBES else None
            found.setdefault(owner or only, []).append((test, only, test.statement in whiles))
    return found


def _constant_test(queue: Queue, only: Atom, ends_loop: bool) -> Misuse | None:
    if only is queue.atom and queue.made and ends_loop:
        problem = f"{queue} is true even when it is empty, so this never ends the loop"
        return Misuse(problem, "stop on a sentinel, or on `Empty`")
    if isinstance(only, Unknown) and only.parent is queue.atom and only.key in PROBES:
        return Misuse(
            f"`{only.key}` is not called here, and a method is always true", f"write `{only.key}()`"
        )
    return None


def doubts(queue: Queue, op: Op) -> Doubts:
    """In a package, a call that always fails has lasted only because nothing makes it."""
    is_uncalled = op.actor.is_outside and op.place.frame.namespace.is_packaged
    # The test that chose the kind of queue may also choose the call.
    is_chosen = queue.made and branches.is_under_an_if(queue.made) and branches.is_under_an_if(op)
    return (
        doubts_of_kind(queue)
        | doubt(Doubt.CALLER, unless=not is_uncalled)
        | doubt(Doubt.RECORD, unless=not is_chosen)
    )


def doubts_of_kind(queue: Queue) -> Doubts:
    """Only its constructor proves what kind a queue is."""
    return doubt(Doubt.VALUE, unless=queue.made)
