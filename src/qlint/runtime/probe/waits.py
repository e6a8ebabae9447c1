"""Is a thread in a wait that only another part of the program can end? When in doubt, it is not."""

from __future__ import annotations

import select
from itertools import pairwise
from types import FrameType
from typing import Any

from .c_calls import CCall
from .frames import function_of, module_of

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


def sleeping_loop(frames: list[FrameType]) -> tuple[Any, bool] | None:
    """The event loop that sleeps in this thread, and whether only another thread can wake it."""
    for callee, frame in pairwise(frames[:3]):
        is_iteration = function_of(frame) == "asyncio.base_events.BaseEventLoop._run_once"
        if is_iteration and callee.f_code.co_name == "select":
            loop = frame.f_locals["self"]
            return loop, frame.f_locals["timeout"] is None and not _expects_events(loop)
    return None


def _expects_events(loop: Any) -> bool:
    # A ready callback proves nothing: call_soon() from another thread adds one and leaves the loop asleep.
    # A real wake-up is a byte on the loop's own socket, which is the one file that it always watches.
    selector = loop._selector
    watched = selector.get_map() if hasattr(selector, "get_map") else selector._cache
    is_woken = bool(select.select([loop._ssock], [], [], 0)[0])
    return is_woken or len(watched) > 1 or bool(getattr(loop, "_signal_handlers", None))


def _is_pipe_wait(frames: list[FrameType]) -> bool:
    if module_of(frames[0]) == "multiprocessing.connection" and frames[0].f_code.co_name in _PIPE_TRANSFERS:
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
