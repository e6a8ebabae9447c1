"""Remembers, for each queue, the last `put` and the items that were taken and never acknowledged."""

from __future__ import annotations

import _thread
import sys
from collections.abc import Callable
from functools import partial, wraps
from types import CodeType, FrameType
from typing import Any
from weakref import ref

from . import history
from .frames import is_users, is_users_file
from .patches import Patches

_OPEN_KEPT = 3  # for each taker, the oldest of its open items, beside its latest
_SCALARS = frozenset({int, float, bool, type(None)})
_LONGEST_TEXT = 200


# Every put and get pays for what is here, so it keeps plain tuples, and works out no line until asked.
Spot = tuple[CodeType, int]  # and an instruction's offset
# Its number, and the item: itself if small and plain, so that nothing with a finaliser is kept, or its class.
Taking = tuple[int, object, Spot]


class Account:
    last_put: Spot | None = None
    taken = 0

    def __init__(self, queue: object) -> None:
        key = id(queue)
        self._alive = ref(queue, lambda _: _accounts.pop(key, None))
        self.open: dict[int, list[Taking]] = {}  # by thread or task


def place_of(spot: Spot) -> tuple[str, int]:
    code, offset = spot
    lines = (line for start, end, line in code.co_lines() if start <= offset < end)
    return code.co_filename, next(lines, None) or code.co_firstlineno


def _users_spot() -> Spot | None:
    """Of the program's call of the queue's public method, which has called our wrapper."""
    try:
        frame: FrameType | None = sys._getframe(3)
    except ValueError:
        return None
    while frame:
        code = frame.f_code
        if is_users_file(code.co_filename) and (code.co_filename[0] != "<" or is_users(frame)):
            return code, frame.f_lasti
        frame = frame.f_back
    return None


_accounts: dict[int, Account] = {}


def account_of(queue: object) -> Account | None:
    return _accounts.get(id(queue))


def _account(queue: object) -> Account:
    return _accounts.setdefault(id(queue), Account(queue))


def _is_plain(item: Any) -> bool:
    return type(item) in _SCALARS or (type(item) is str and len(item) <= _LONGEST_TEXT)


def _kept(item: Any) -> object:
    is_small = type(item) is tuple and len(item) <= 4 and all(map(_is_plain, item))
    return item if is_small or _is_plain(item) else type(item)


def _noting_put(put: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(put)
    def noting(self: Any, item: Any) -> Any:
        if spot := _users_spot():
            (_accounts.get(id(self)) or _account(self)).last_put = spot
        return put(self, item)

    return noting


def _noting_get(get: Callable[..., Any], taker: Callable[[], int]) -> Callable[..., Any]:
    @wraps(get)
    def noting(self: Any) -> Any:
        item = get(self)
        if spot := _users_spot():
            account = _accounts.get(id(self)) or _account(self)
            account.taken += 1
            if (
                len(account.open) > _OPEN_KEPT * 100
            ):  # a queue that is never acknowledged, and has many takers
                account.open.clear()
            held = account.open.setdefault(taker(), [])
            held[_OPEN_KEPT:] = [(account.taken, item if type(item) in _SCALARS else _kept(item), spot)]
        return item

    return noting


def _noting_ack(task_done: Callable[..., Any], taker: Callable[[], int]) -> Callable[..., Any]:
    @wraps(task_done)
    def noting(self: Any) -> Any:
        if account := _accounts.get(id(self)):
            # Its own latest item, or else one that another took and handed on.
            held = account.open.get(taker()) or next(filter(None, list(account.open.values())), None)
            if held:
                del held[-1:]
        return task_done(self)

    return noting


def _current_task() -> Callable[[], int]:
    """It also arranges to hear where a task that takes items returns."""
    known: set[int] = set()

    def taker() -> int:
        loop = sys.modules["asyncio.events"]._get_running_loop()
        task = loop and sys.modules["asyncio"].current_task(loop)
        if task and id(task) not in known and (frame := getattr(task.get_coro(), "cr_frame", None)):
            known.add(id(task))
            task.add_done_callback(partial(ended, frame))
        return id(task)

    def ended(frame: FrameType, task: Any) -> None:
        known.discard(id(task))
        history.note_return(f"task {task.get_name()}", frame)

    return taker


def keep_ledger(patches: Patches) -> None:
    def on_queues(module: Any, taker: Callable[[], int]) -> None:
        for kind in (module.Queue, module.LifoQueue, module.PriorityQueue):
            patches.replace(kind, "_put", _noting_put(kind._put))
            patches.replace(kind, "_get", _noting_get(kind._get, taker))
        patches.replace(module.Queue, "task_done", _noting_ack(module.Queue.task_done, taker))

    patches.on_import("queue", lambda module: on_queues(module, _thread.get_ident))
    patches.on_import("asyncio.queues", lambda module: on_queues(module, _current_task()))
