from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import coroutines
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule

_EFFECTS = {"put": "nothing is put", "get": "nothing is taken", "join": "nothing is waited for"}


@queue_rule("QL803", "unawaited-queue-call")
def check(queue: Queue) -> Iterator[Hazard]:
    """Calling a coroutine function does nothing until the result is awaited."""
    for op in queue.all_ops:
        if not coroutines.is_never_awaited(queue, op):
            continue
        is_async = coroutines.is_in_coroutine(op)
        needs_await = is_async or op.method == "join"
        effect = _EFFECTS[op.method]
        yield Hazard(
            op,
            f"{queue} is an asyncio queue and this `{op.method}()` is never awaited, so {effect}",
            "add `await`" if needs_await else f"use `{op.method}_nowait()` outside a coroutine",
            for_fix=is_async,
            trace=[(op, "{who} makes a coroutine, and drops it"), (op, f"{{who}} goes on, and {effect}")],
        )
