"""Why a wait goes on: who holds the lock, who has returned, which item was never acknowledged."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import FrameType

from . import history, ledger, source
from .actors import Actor
from .frames import function_of, is_users
from .proof import Proof
from .records import Note

_SHOWN = 3


def notes_on(actor: Actor, proof: Proof) -> Iterator[Note]:
    if wait := actor.wait:
        if wait.sort == "lock":
            yield from _holder(actor, wait.target, proof)
        elif wait.sort in ("item", "work", "event") and wait.target is not None:
            yield from _of_queue(actor, wait.target)
            yield from _returned(wait.target)
            yield from _queued_job(actor, wait.target)
        if actor.kind == "thread" and any(
            function_of(frame).endswith("._run_once") for frame in actor.frames
        ):
            yield Note("this blocks an event loop, so none of its tasks can run")
    yield from _origin(actor, proof)


def _origin(actor: Actor, proof: Proof) -> Iterator[Note]:
    origin = history.origins.get(actor.handle) if actor.kind != "task" and actor.handle else None
    if not origin or not origin.place:
        return
    exits = (other for other in proof.actors if other.wait and other.wait.sort == "exit")
    if any(function_of(frame) == "multiprocessing.queues.Queue._feed" for frame in actor.frames):
        yield Note("what it writes was put here, and no process reads it", *origin.place)
    elif any(actor in proof.awaited(other) for other in exits):
        yield Note("it is no daemon, so the exit waits for it; it was made here", *origin.place)


def _holder(waiter: Actor, lock: object, proof: Proof) -> Iterator[Note]:
    for actor in proof.actors:
        who = "it already holds the lock itself" if actor is waiter else f"{actor.name} holds the lock"
        for held, frame, subject in actor.holdings():
            if held is lock:
                yield Note(f"{who}, and took it here", frame.f_code.co_filename, subject.lineno)
                return
        for frame in filter(is_users, actor.frames):
            if line := _open_acquire(frame, lock):
                yield Note(f"{who}, and took it here", frame.f_code.co_filename, line)
                return
    yield from _taken_and_left(waiter, lock)


def _calls(nodes: Iterator[ast.AST], method: str) -> list[ast.Attribute]:
    callees = (node.func for node in nodes if isinstance(node, ast.Call))
    return [callee for callee in callees if isinstance(callee, ast.Attribute) and callee.attr == method]


def _open_acquire(frame: FrameType, lock: object) -> int | None:
    """The line of an `acquire()` earlier in a running function, with no `release()` after it."""
    around = source.around(frame)
    is_function = around and frame.f_code.co_name != "<module>"

    def last(method: str) -> int:
        nodes = ast.walk(around[0]) if is_function else source.nodes_in(frame.f_code.co_filename)
        calls = (call for call in _calls(nodes, method) if source.value(call.value, frame) is lock)
        return max((call.lineno for call in calls if call.lineno < frame.f_lineno), default=0)

    return last("acquire") if last("acquire") > last("release") else None


def _taken_and_left(waiter: Actor, lock: object) -> Iterator[Note]:
    """Nobody who is there holds it. A `with` would have let go, so an `acquire()` took it."""
    frame = next(filter(is_users, waiter.frames), None)
    subject = source.current_expression(frame) if frame else None
    parts = ast.walk(subject) if subject else ()
    names = {_last_name(part) for part in parts if frame and source.value(part, frame) is lock}
    returns = history.returns_with(lock)
    paths = [each.code.co_filename for each in returns] + ([frame.f_code.co_filename] if frame else [])
    for path in dict.fromkeys(paths):
        for call in _calls(source.nodes_in(path), "acquire"):
            is_this_wait = frame is not None and (path, call.lineno) == (
                frame.f_code.co_filename,
                frame.f_lineno,
            )
            takers = [
                each
                for each in returns
                if each.code.co_filename == path and each.code.co_firstlineno <= call.lineno <= each.line
            ]
            if _last_name(call.value) in names and not (is_this_wait and not takers):
                yield Note("no running code holds the lock; an `acquire()` takes it here", path, call.lineno)
                releases = [each.lineno for each in _calls(source.nodes_in(path), "release")]
                early = [
                    each for each in takers if not any(call.lineno < line <= each.line for line in releases)
                ]
                yield from (Note(f"{each.name} then returned here", path, each.line) for each in early[-1:])
            elif is_this_wait:
                yield Note(
                    "no running code holds the lock; an earlier call may have left it taken",
                    path,
                    call.lineno,
                )


def _last_name(node: ast.AST) -> str | None:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else None


def _of_queue(actor: Actor, queue: object) -> Iterator[Note]:
    account = ledger.account_of(queue)
    methods = {frame.f_code.co_qualname for frame in actor.frames if not is_users(frame)}
    if account and "Queue.join" in methods:
        takings = sorted(
            (each for held in list(account.open.values()) for each in held), key=lambda each: each[0]
        )
        for number, item, spot in takings[:_SHOWN]:
            what = f"a {item.__name__}" if isinstance(item, type) else repr(item)
            yield Note(
                f"item {number}, {what}, was taken here and never acknowledged", *ledger.place_of(spot)
            )
    elif account and account.last_put and "Queue.get" in methods and history.returns_with(queue):
        yield Note("the last item was put here", *ledger.place_of(account.last_put))


def _returned(target: object) -> Iterator[Note]:
    by_line: dict[tuple[str, int], list[str]] = {}
    for each in history.returns_with(target):
        by_line.setdefault((each.code.co_filename, each.line), []).append(each.name)
    for place, names in list(by_line.items())[-_SHOWN:]:
        others = f" and {len(names) - 1} more" * (len(names) > 1)
        yield Note(f"{names[-1]}{others} used it, and returned here", *place)


def _queued_job(waiter: Actor, future: object) -> Iterator[Note]:
    is_a_job = any(frame.f_code.co_qualname == "_WorkItem.run" for frame in waiter.frames)
    if is_a_job and source.attribute(future, "_state") == "PENDING" and not history.returns_with(future):
        yield Note("it is an executor's job, and keeps its thread while it waits for work that has not begun")
