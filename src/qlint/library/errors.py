"""The exceptions that steer a concurrent program, and the bases of each class."""

from __future__ import annotations

import builtins
from functools import cache

from qlint.library.index import QUEUE_KINDS
from qlint.library.rows import words

# An exception is known by the names of its class and the bases of that class.
Lineage = tuple[str, ...]

_EXCEPTION: Lineage = ("Exception", "BaseException")
ANY_ERROR: Lineage = ("*", *_EXCEPTION)
CANCELLED: Lineage = ("asyncio.CancelledError", "BaseException")
CLOSED: Lineage = ("GeneratorExit", "BaseException")
TIMEOUT: Lineage = ("TimeoutError", "OSError", *_EXCEPTION)
TOO_LATE: Lineage = ("InvalidStateError", *_EXCEPTION)
QUEUE_ERRORS = frozenset(name for kind in QUEUE_KINDS for name in (kind.empty, kind.full, kind.ended) if name)
# Only a queue or a cancellation raises these, so unread code is not assumed to.
SIGNALS = QUEUE_ERRORS | words(
    "asyncio.CancelledError KeyboardInterrupt SystemExit GeneratorExit StopIteration StopAsyncIteration"
)
# People write these in an `except`, where they raise AttributeError.
MISSING_ERRORS = frozenset(
    f"{owner}.{name}"
    for owner in ("multiprocessing", "multiprocessing.Queue", "asyncio", "asyncio.Queue", "queue.Queue")
    for name in ("Empty", "Full")
)


@cache
def lineage(name: str) -> Lineage:
    known = getattr(builtins, name, None)
    if isinstance(known, type) and issubclass(known, BaseException):
        return tuple(base.__name__ for base in known.__mro__[:-1])
    return CANCELLED if name == CANCELLED[0] else (name, *_EXCEPTION)
