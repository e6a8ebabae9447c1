from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Event
from qlint.model.facts import sharing
from qlint.model.order import (
    overlap,
    precedes,
)
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule


@queue_rule("QL802", "asyncio-queue-across-threads")
def check(queue: Queue) -> Iterator[Report]:
    """An asyncio queue has no lock, and wakes its waiters only from within their own loop."""
    if queue.type.family != "asyncio":
        return
    uses = [op for op in queue.calls("put", "get", "task_done") if not op.is_detached]
    waiting = [op for op in queue.calls("put", "get", "join") if op.is_awaited and op.place.event_loop]
    for op in uses:
        others = [other for other in waiting if other.method != op.method]
        if (
            not op.place.event_loop
            and op.spelling != op.method
            or op.method == "task_done"
            and not op.place.event_loop
        ):
            is_thread = op.actor.kind == "thread" or op.place.is_offloaded
            if (
                others
                and (is_thread or sharing.is_called_from_any_thread(op))
                and not all(precedes(op, other) for other in others)
            ):
                yield Report(
                    "error" if is_thread else "warning",
                    op,
                    f"{queue} is an asyncio queue, and this call from another thread does not wake the task that waits on it",
                    f"use `loop.call_soon_threadsafe({queue.name}.{op.spelling}, ...)`",
                    [
                        (others[0], "the task waits here"),
                        (op.actor.start if is_thread else None, "the thread starts here"),
                    ],
                )
        elif (
            op.is_awaited
            and isinstance(loop := op.place.event_loop, Event)
            and queue.made
            and queue.made.place.event_loop is not loop
        ):
            elsewhere = [
                o for o in waiting if isinstance(o.place.event_loop, Event) and o.place.event_loop is not loop
            ]
            is_rerun = any(lp not in queue.made.loops for lp in loop.loops)
            is_parallel = any(overlap(op, other, queue.atom) for other in elsewhere)
            if op.method == "get" and (
                is_rerun or is_parallel or any(o.method == "get" and o.seq < op.seq for o in elsewhere)
            ):
                yield Report(
                    "warning",
                    op,
                    f"{queue} belongs to the first event loop that waits on it, and is used here under another",
                    "make the queue inside the coroutine that `asyncio.run()` runs",
                    [(loop, "a new loop starts here"), (queue.made, "the queue is made here")],
                )
