from __future__ import annotations

from collections.abc import Iterator

from qlint.model.queues import Queue
from qlint.model.values import Obj
from qlint.rules import Report, queue_rule


@queue_rule("QL803", "unawaited-queue-call")
def check(queue: Queue) -> Iterator[Report]:
    """Calling a coroutine function does nothing until the result is awaited."""
    for op in queue.all_ops if queue.type.family == "asyncio" else ():
        if op.spelling not in ("put", "get", "join") or op.is_awaited or op.is_handed_on:
            continue
        is_ambiguous = (
            any(other.type.family != "asyncio" for other in op.queues)
            or not isinstance(queue.atom, Obj)
            and not queue.atom.declared
            and not op.place.event_loop
        )
        if is_ambiguous:
            continue
        is_async = bool(op.place.frame.function and op.place.frame.function.node.is_async)
        effect = {"put": "nothing is put", "get": "nothing is taken", "join": "nothing is waited for"}[
            op.method
        ]
        yield Report(
            "error",
            op,
            f"{queue} is an asyncio queue and this `{op.method}()` is never awaited, so {effect}",
            "add `await`"
            if is_async or op.method == "join"
            else f"use `{op.method}_nowait()` outside a coroutine",
            evidence=is_async,
        )
