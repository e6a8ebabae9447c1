"""Proves which waits nothing that still runs can end.

Whoever is not blocked is live. So is whoever a live one can release, and then its code can release others.
Those that are left are stuck. Each doubt counts as live.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import sys
from collections.abc import Iterator
from typing import Any

from . import source
from .actors import Actor
from .frames import is_harness_file, lineage
from .hooks import implicit_callbacks
from .reach import Reach, TooFar

_ENDS_THE_PROCESS = frozenset(
    {
        "_exit",
        "abort",
        "kill",
        "killpg",
        "interrupt_main",
        "pthread_kill",
        "raise_signal",
        "alarm",
        "setitimer",
    }
)
_OTHER_PROCESSES = ("multiprocessing.", "subprocess.", "concurrent.futures.process.")


class Proof:
    """`is_alone` supposes that no other process does anything."""

    def __init__(self, actors: list[Actor], *, is_alone: bool) -> None:
        self.actors, self._is_alone = actors, is_alone
        self.stuck = {actor for actor in actors if actor.wait}
        self.holders = _holders(actors)
        self._reach, self._handlers = Reach(), Reach()
        self._turning: set[Actor] = set()  # the sleeping loops that will wake
        self.can_end_process = self.reaches_out = self.handler_can_raise = True
        try:
            self._prove()
        except (TooFar, RuntimeError):  # the second, if a running thread changes what is being read
            self.stuck = self._in_cycles()
        finally:
            self._reach.close()
            self._handlers.close()

    def _prove(self) -> None:
        reach, handlers = self._reach, self._handlers
        for actor in self.actors:
            if actor not in self.stuck:
                reach.add_frames(actor.frames)
        self._spread()
        if self._turning or len(self.stuck) < len(self.actors):
            reach.add([*implicit_callbacks(), sys.modules["builtins"]])
            self._spread()
        can_end_process = not reach.names.isdisjoint(_ENDS_THE_PROCESS)
        for handler in signal_handlers():
            handlers.add(handler)
            reach.add(handler)
        self._spread()
        self.can_end_process = can_end_process
        self.handler_can_raise = handlers.can_raise or not handlers.names.isdisjoint(
            {"exit", *_ENDS_THE_PROCESS}
        )
        kinds = {type(value) for value in reach.objects.values()}
        self.reaches_out = "kill" in reach.names or any(
            name.startswith(_OTHER_PROCESSES) for kind in kinds for name in lineage(kind)
        )

    def _spread(self) -> None:
        while self._turn_loops() | self._release():
            pass

    def _turn_loops(self) -> bool:
        before = len(self._turning)
        for actor in self.actors:
            if (slumber := actor.slumber) and actor not in self._turning:
                is_called = id(slumber.loop) in self._reach.objects or slumber.loop._signal_handlers
                if slumber.has_timers or slumber.is_listening or is_called:
                    self._turning.add(actor)
                    self._reach.add(slumber.loop)
        return len(self._turning) > before

    def _release(self) -> bool:
        released = [actor for actor in self.stuck if self._is_released(actor)]
        for actor in released:
            self.stuck.remove(actor)
            self._reach.add_frames(actor.frames, actor.handle.get_coro() if actor.host else None)
            if actor.kind == "task":
                self._reach.finish(actor.handle)
        return bool(released)

    def _is_released(self, actor: Actor) -> bool:
        wait, reach = actor.wait, self._reach
        assert wait
        if actor.host:
            if actor.host in self.stuck and not actor.host.slumber:
                return False  # its loop's thread is held up
            if not actor.host.slumber or reach.can_wake(actor.handle):
                return True
            if isinstance(wait.target, type(actor.handle)) or wait.target is None:
                return False  # the end of the task that it awaits wakes it
        if actor.slumber:
            is_stopped = reach.can_call(actor.slumber.loop, ()) and "stop" in reach.names
            if is_stopped or actor.slumber.until is None:
                return is_stopped or actor in self._turning
        if wait.sort == "process":
            return not self._is_alone
        if wait.sort in ("worker", "exit"):
            return self._may_end(actor)
        if wait.sort == "lock":
            return self._may_be_unlocked(wait.target)
        return reach.can_call(wait.target, wait.ended_by)

    def _may_end(self, waiter: Actor) -> bool:
        others = self.awaited(waiter)
        if waiter.slumber and not others:  # it is run for a plain future, or its task has just ended
            until = waiter.slumber.until
            return bool(until.done()) or self._reach.can_call(
                until, ("set_result", "set_exception", "cancel")
            )
        return not others or not self.stuck.issuperset(others)

    def awaited(self, waiter: Actor) -> list[Actor]:
        """The workers whose end it waits for."""
        wait = waiter.wait
        if wait and wait.sort == "exit":
            return [
                actor for actor in self.actors if not (actor.is_daemon or actor.is_main or _is_pools(actor))
            ]
        targets = [wait.target, *_gathered(wait.target)] if wait and wait.target is not None else []
        return [actor for actor in self.actors if any(actor.handle is target for target in targets)]

    def _may_be_unlocked(self, lock: object) -> bool:
        if holder := self.holders.get(id(lock)):
            return holder not in self.stuck or self._reach.names_method(lock, ["release"])
        # It may be held by a `with` whose subject could not be read.
        live = (actor for actor in self.actors if actor not in self.stuck)
        is_unread = any(held is source.UNKNOWN for actor in live for held, _, _ in actor.holdings())
        return is_unread or self._reach.can_call(lock, None)

    def _in_cycles(self) -> set[Actor]:
        """Those that wait for a cycle of holders and joins, which holds whatever else runs."""

        def blockers(actor: Actor) -> list[Actor]:
            wait = actor.wait
            if wait and wait.sort == "lock":
                return [holder] if (holder := self.holders.get(id(wait.target))) else []
            return (
                self.awaited(actor) if wait and wait.sort in ("worker", "exit") and not actor.slumber else []
            )

        stuck = {actor for actor in self.actors if actor.kind == "thread" and blockers(actor)}
        while free := {actor for actor in stuck if not stuck.issuperset(blockers(actor))}:
            stuck -= free
        return stuck


def _gathered(future: object) -> list[object]:
    children = source.attribute(future, "_children")
    return children if isinstance(children, list) else []


def _is_pools(actor: Actor) -> bool:
    """An executor's idle thread is told to stop at exit."""
    first = actor.frames[0].f_globals.get("__name__", "") if actor.frames else ""
    is_manager = any(frame.f_code.co_qualname.startswith("_ExecutorManagerThread.") for frame in actor.frames)
    return first == "concurrent.futures.thread" or is_manager


def _holders(actors: list[Actor]) -> dict[int, Actor]:
    """Of the locks that someone waits for."""
    wanted = {
        id(actor.wait.target): actor.wait.target
        for actor in actors
        if actor.wait and actor.wait.sort == "lock"
    }
    found = {
        id(held): actor
        for actor in (actors if wanted else ())
        for held, _, _ in actor.holdings()
        if id(held) in wanted
    }
    for key, lock in wanted.items():
        if "_thread.RLock" in lineage(type(lock)):
            owners = (actor for actor in actors if not actor.host and f"owner={actor.ident} " in repr(lock))
            found.update((key, owner) for owner in owners)
    return found


def signal_handlers() -> Iterator[Any]:
    """Python itself, asyncio, multiprocessing and a test runner have handlers too, which bring no work."""
    for number in _signal.valid_signals():
        handler = _signal.getsignal(number)
        function = getattr(handler, "func", handler)  # that of a partial
        code = getattr(getattr(function, "__func__", function), "__code__", None)
        is_pythons = str(getattr(function, "__module__", "")).startswith(
            ("asyncio", "multiprocessing", "_signal")
        )
        if callable(handler) and not is_pythons and not (code and is_harness_file(code.co_filename)):
            yield handler


def has_alarm() -> bool:
    if sys.platform == "win32" or _signal.getitimer(_signal.ITIMER_REAL)[0] <= 0:
        return False
    code = getattr(_signal.getsignal(_signal.SIGALRM), "__code__", None)
    return code is None or not is_harness_file(code.co_filename)
