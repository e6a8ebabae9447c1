"""Says where each thread and asyncio task of this process is, and what is proved of it."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from types import FrameType

from . import history, source, waits
from .actors import Actor
from .causes import notes_on
from .frames import function_of, is_users, module_of, place
from .proof import Proof
from .queues import queue_state
from .records import Stack, Standing

_EXIT_HANDLERS = {"threading._shutdown", "multiprocessing.util._exit_function"}
_POOL_MODULES = {"concurrent.futures.process", "multiprocessing.pool"}


def stack_of(actor: Actor, proof: Proof, alone: Proof) -> Stack:
    frames, wait = actor.frames, actor.wait
    is_exiting = any(function_of(frame) in _EXIT_HANDLERS for frame in frames) or not (frames or actor.host)
    is_blocked = actor in alone.stuck if actor.host or actor.slumber else bool(wait)
    origin = history.origins.get(actor.handle) if actor.handle and not actor.host else None
    stack = Stack(os.getpid(), actor.kind, actor.name, None, None, None, is_blocked, is_exiting)._replace(
        thread=actor.native_id,
        wait=id(actor.handle._fut_waiter) if actor.host else 0,
        standing=_standing(actor, proof, alone),
        notes=tuple(notes_on(actor, alone)) if is_blocked else (),
        started_by=origin.test if origin else None,
    )
    users = [frame for frame in frames if is_users(frame)]
    if not users:
        return _without_users_code(stack, frames)
    (path, line), *callers = map(place, users)
    stack = stack._replace(path=path, line=line, callers=tuple(callers))
    if depth := frames.index(users[0]):
        callee = frames[depth - 1]
        call, receiver = callee.f_code.co_qualname, callee.f_locals.get("self")
        call = call.partition(".<locals>")[0].replace("_ContextManagerMixin", type(receiver).__name__)
    elif actor.call:
        call, receiver = actor.call.name, actor.call.receiver
    else:
        return stack
    return stack._replace(call=call, queue=queue_state(receiver, call.rpartition(".")[2], users[0]))


def _standing(actor: Actor, proof: Proof, alone: Proof) -> Standing:
    ends = list(_ends_of_chain(actor, alone))
    return Standing(
        is_stuck=actor in proof.stuck,
        is_stuck_alone=actor in alone.stuck,
        is_main=actor.is_main,
        is_daemon=actor.is_daemon,
        is_resting=actor.is_resting,
        is_idle=all(
            _sort(end) in ("item", "event", "process") or _is_parked(end) or end.host for end in ends
        ),
        is_parked=all(map(_is_parked, ends)),
        is_knotted=any(_sort(end) in ("lock", "worker") and not end.slumber for end in ends),
        expects_interrupt=actor.is_main and _expects_interrupt(actor, all(map(_is_parked, ends))),
        peer=waits.manager_asked(actor.frames),
    )


def _sort(actor: Actor) -> str | None:
    return actor.wait.sort if actor.wait else None


def _ends_of_chain(actor: Actor, proof: Proof) -> Iterator[Actor]:
    """Whoever it waits for in the end, through joins and awaits. In a cycle of joins, that is itself."""
    pending, is_cycle = [actor], True
    for each in pending:
        awaited = proof.awaited(each)
        pending += [other for other in awaited if other not in pending]
        if not awaited:
            is_cycle = False
            yield each
    if is_cycle:
        yield actor


def _is_parked(actor: Actor) -> bool:
    """An event, a future that is made only to be awaited, or a loop that is run for ever."""
    if _sort(actor) == "event" or (actor.slumber and actor.slumber.until is None):
        return True
    awaited = source.current_expression(actor.frames[0]) if actor.host and actor.frames else None
    callee = (
        awaited.value.func if isinstance(awaited, ast.Await) and isinstance(awaited.value, ast.Call) else None
    )
    return getattr(callee, "attr", getattr(callee, "id", "")) in ("Future", "create_future")


def _expects_interrupt(main: Actor, is_parked: bool) -> bool:
    """A handler far up the stack is any tidy program's, and excuses no wait that should end by itself."""
    users = [frame for frame in main.frames if is_users(frame)]
    near = users if is_parked else users[:1] if not main.slumber else []
    return bool(main.wait) and any(source.catches(frame, "KeyboardInterrupt") for frame in near)


def _without_users_code(stack: Stack, frames: list[FrameType]) -> Stack:
    """A queue's method can be all that a thread or task runs, as in a manager or under to_thread()."""
    if any(module_of(frame) in _POOL_MODULES for frame in frames):
        return stack
    for callee, frame in zip([None, *frames], frames, strict=False):
        is_feeder = function_of(frame) == "multiprocessing.queues.Queue._feed"
        if is_feeder and callee and module_of(callee) == "multiprocessing.connection":
            return stack._replace(call=frame.f_code.co_qualname)
        if queue := queue_state(frame.f_locals.get("self"), frame.f_code.co_name, None):
            return stack._replace(call=frame.f_code.co_qualname, queue=queue)
    return stack
