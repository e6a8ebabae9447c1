"""Gives deep recursion the room that it needs, in one piece."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TypeVar

# Python frames cost no C stack, and the limits on nesting keep this from being reached.
_RECURSION_LIMIT = 30_000
_RESERVED_WORDS = 1 << 16
T = TypeVar("T")


def with_deep_stack(work: Callable[[], T]) -> T:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        return work()
    finally:
        sys.setrecursionlimit(limit)


# CPython keeps frames in 16 kB chunks, and maps and unmaps one each time the stack crosses the end of the
# last (`push_chunk` in pystate.c). A frame this large gets a chunk of twice its size, and the calls under
# it fit into the other half.
with_deep_stack.__code__ = with_deep_stack.__code__.replace(co_stacksize=_RESERVED_WORDS)
