"""Which queue a thread or task is calling, and what is in it. No lock is taken, since one may be stuck."""

from __future__ import annotations

import ast
import contextlib
import inspect
from types import FrameType
from typing import Any

from . import source
from .frames import lineage
from .records import QueueState

_QUEUE_CLASSES = {
    "_queue.SimpleQueue",
    "asyncio.queues.Queue",
    "multiprocessing.managers.AutoProxy[JoinableQueue]",
    "multiprocessing.managers.AutoProxy[Queue]",
    "multiprocessing.queues.Queue",
    "multiprocessing.queues.SimpleQueue",
    "queue.Queue",
}


def queue_state(candidate: Any, method: str, caller: FrameType | None) -> QueueState | None:
    """None if the candidate is not a queue."""
    classes = lineage(type(candidate))
    if not classes & _QUEUE_CLASSES:
        return None
    name = _name(candidate, method, caller) if caller else None
    if "queue.Queue" in classes:
        return QueueState(name, _length(candidate, "queue"), candidate.unfinished_tasks)
    if "asyncio.queues.Queue" in classes:
        return QueueState(name, _length(candidate, "_queue"), candidate._unfinished_tasks)
    if "_queue.SimpleQueue" in classes:
        return QueueState(name, candidate.qsize())
    if "multiprocessing.queues.Queue" in classes:
        with contextlib.suppress(NotImplementedError):  # some builds cannot read a semaphore
            unfinished = getattr(candidate, "_unfinished_tasks", None)
            return QueueState(name, candidate.qsize(), unfinished.get_value() if unfinished else None)
    return QueueState(name)


def _length(queue: object, attribute: str) -> int | None:
    # A subclass may keep its items elsewhere, or in a container whose len() is the program's own code.
    items = inspect.getattr_static(queue, attribute, None)
    return len(items) if type(items).__name__ in ("deque", "list", "set") else None


def _name(queue: object, method: str, caller: FrameType) -> str | None:
    """The queue as the calling line spells it, or else a variable that holds it."""
    if expression := source.current_expression(caller):
        for node in ast.walk(expression):
            if isinstance(node, ast.Attribute) and node.attr == method:
                return source.text_of(caller, node.value)
    variables = [*caller.f_locals.items(), *caller.f_globals.items()]
    return next((name for name, value in variables if value is queue and name.isidentifier()), None)
