"""Is a thread in a wait that only another part of the program can end, and on what? In doubt, it is not."""

from __future__ import annotations

import select
from itertools import pairwise, takewhile
from types import FrameType
from typing import Any, Literal, NamedTuple

from .c_calls import CCall
from .frames import function_of, is_users, module_of

# C functions that block, and the position of their timeout if they take one.
_TIMEOUT_POSITION = {
    "lock.acquire": 1,
    "lock.__enter__": None,
    "RLock.acquire": 1,
    "RLock.__enter__": None,
    "SemLock.acquire": 1,
    "SemLock.__enter__": None,
    "SimpleQueue.get": 1,
    "_ThreadHandle.join": 0,  # Thread.join(), from 3.13
    "_thread._shutdown": None,  # joining the threads at exit, from 3.13
}

# These read and write pipes whose other end is in the same program. Any other pipe may be fed from outside.
_PIPE_OWNERS = {
    "concurrent.futures.process",
    "multiprocessing.managers",
    "multiprocessing.pool",
    "multiprocessing.popen_forkserver",
    "multiprocessing.queues",
}
_PIPE_TRANSFERS = {"_recv", "_send", "_recv_bytes", "_send_bytes"}

# Helpers that multiprocessing starts, and the modules in which they wait for work.
_SERVICES = {
    "multiprocessing.forkserver.main": {"selectors"},
    "multiprocessing.resource_tracker.main": {"multiprocessing.resource_tracker"},
    "multiprocessing.managers.Server.accepter": {"multiprocessing.connection", "socket"},
    "multiprocessing.managers.Server.serve_forever": {"threading"},
}

Sort = Literal["item", "work", "event", "lock", "worker", "exit", "process"]
_PUTS = ("put", "put_nowait", "shutdown", "not_empty", "_getters")
_GETS = ("get", "get_nowait", "shutdown", "not_full", "_putters")
_ACKS = ("task_done", "shutdown", "all_tasks_done", "_finished")
_NOTIFIES = ("notify", "notify_all", "notifyAll")
ANSWERS = ("set_result", "set_exception", "cancel")
# What each of these waits for, and the names by which code can end that. None means by any use at all.
_WAITS: dict[str, tuple[Sort, tuple[str, ...] | None]] = {
    **dict.fromkeys(("queue.Queue.get", "asyncio.queues.Queue.get"), ("item", _PUTS)),
    **dict.fromkeys(("queue.Queue.put", "asyncio.queues.Queue.put"), ("work", _GETS)),
    **dict.fromkeys(("queue.Queue.join", "asyncio.queues.Queue.join"), ("work", _ACKS)),
    **dict.fromkeys(("threading.Event.wait", "asyncio.locks.Event.wait"), ("event", ("set",))),
    **dict.fromkeys(("threading.Condition.wait", "asyncio.locks.Condition.wait"), ("item", _NOTIFIES)),
    **dict.fromkeys(("threading.Semaphore.acquire", "asyncio.locks.Semaphore.acquire"), ("work", None)),
    **dict.fromkeys(("threading.Barrier.wait", "asyncio.locks.Barrier.wait"), ("work", None)),
    **{f"concurrent.futures._base.Future.{name}": ("work", ANSWERS) for name in ("result", "exception")},
    "asyncio.locks.Lock.acquire": ("lock", ("release",)),
    "threading.Thread.join": ("worker", ()),
    "threading._shutdown": ("exit", ()),
}


class Wait(NamedTuple):
    sort: Sort  # "item" is a worker's wait for something to do, and "work" anyone's for something to be done
    target: object = None
    ended_by: tuple[str, ...] | None = None


def wait_of(frames: list[FrameType], call: CCall | None) -> Wait:
    """What a blocked thread or a suspended task waits on."""
    inner = list(takewhile(lambda frame: not is_users(frame), frames))
    if _is_pipe_wait(frames) or (call and call.name.startswith(("SemLock.", "posix."))):
        return Wait("process")
    for frame in reversed(inner):
        if known := _WAITS.get(function_of(frame)):
            return Wait(known[0], frame.f_locals.get("self"), known[1])
    if call is None:
        return Wait("work")
    if call.name == "SimpleQueue.get":
        return Wait("item", call.receiver, _PUTS)
    return Wait("lock", call.receiver, ("release", "__exit__"))


def is_resting(frames: list[FrameType], call: CCall | None) -> bool:
    """Whether only time passes for a thread that is not blocked."""
    is_timed = function_of(frames[0]) in (
        "threading.Condition.wait",
        "threading.Thread._wait_for_tstate_lock",
    )
    return is_timed or (call is not None and (call.name == "time.sleep" or call.name in _TIMEOUT_POSITION))


def manager_asked(frames: list[FrameType]) -> str | None:
    for frame in frames:
        if function_of(frame) == "multiprocessing.managers.BaseProxy._callmethod":
            return str(frame.f_locals["self"]._token.address)
        if function_of(frame) == "multiprocessing.connection.Client":
            return str(frame.f_locals["address"])
    return None


def manager_served(frames: list[FrameType]) -> tuple[str, bool] | None:
    """The address of the manager that this thread takes calls for, and whether other programs can know it."""
    for frame in frames:
        if function_of(frame) == "multiprocessing.managers.Server.accepter":
            address = frame.f_locals["self"].address
            return str(address), not any(mark in str(address) for mark in ("pymp-", "listener-", "pyc-"))
    return None


def is_blocked(frames: list[FrameType], call: CCall | None) -> bool:
    innermost = frames[0]
    if _is_pipe_wait(frames):
        return any(module_of(frame) in _PIPE_OWNERS for frame in frames)
    if call is None or not _has_no_timeout(call):
        return False
    if function_of(innermost) == "threading.Condition.wait":
        # A waiter that has been taken off the list is notified, and only waits for its turn to run.
        names = innermost.f_locals
        return names.get("waiter") in names["self"]._waiters
    if call.name == "SimpleQueue.get":
        queue: Any = call.receiver
        return bool(queue.empty())
    return True


def is_idle_service(frames: list[FrameType]) -> bool:
    for depth, frame in enumerate(frames):
        if (waits_in := _SERVICES.get(function_of(frame))) is not None:
            return all(module_of(callee) in waits_in for callee in frames[:depth])
    return False


class Slumber(NamedTuple):
    """An event loop that sleeps."""

    loop: Any
    until: Any  # the future that it is run for, if any
    has_timers: bool
    is_listening: bool  # to a file, or it has just been woken


def sleeping_loop(frames: list[FrameType]) -> Slumber | None:
    for callee, frame in pairwise(frames[:3]):
        is_iteration = function_of(frame) == "asyncio.base_events.BaseEventLoop._run_once"
        if is_iteration and callee.f_code.co_name == "select":
            loop = frame.f_locals["self"]
            runs = (each for each in frames if each.f_code.co_qualname == "BaseEventLoop.run_until_complete")
            until = next((each.f_locals["future"] for each in runs), None)
            return Slumber(loop, until, frame.f_locals["timeout"] is not None, _is_listening(loop))
    return None


def _is_listening(loop: Any) -> bool:
    # A ready callback proves nothing: call_soon() from another thread adds one and leaves the loop asleep.
    # A real wake-up is a byte on the loop's own socket, which is the one file that it always watches.
    selector = loop._selector
    watched = selector.get_map() if hasattr(selector, "get_map") else selector._cache
    return len(watched) > 1 or bool(select.select([loop._ssock], [], [], 0)[0])


def _is_pipe_wait(frames: list[FrameType]) -> bool:
    if (
        frames
        and module_of(frames[0]) == "multiprocessing.connection"
        and frames[0].f_code.co_name in _PIPE_TRANSFERS
    ):
        return True
    return any(
        function_of(frame) == "multiprocessing.connection.wait" and frame.f_locals["timeout"] is None
        for frame in frames[1:2]
    )


def _has_no_timeout(call: CCall) -> bool:
    if call.name == "posix.waitpid":
        return call.arguments.get(1) == 0  # no WNOHANG
    if call.name not in _TIMEOUT_POSITION:
        return False
    position = _TIMEOUT_POSITION[call.name]
    if position == 1 and any(call.arguments.get(key) is False for key in (0, "block", "blocking")):
        return False
    timeout = None if position is None else call.arguments.get(position, call.arguments.get("timeout"))
    return timeout is None or (isinstance(timeout, int | float) and timeout == -1)
