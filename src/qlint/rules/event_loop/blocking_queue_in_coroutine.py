from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import coroutines
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL801", "blocking-queue-in-coroutine")
def check(queue: Queue) -> Iterator[Hazard]:
    """While a thread or process queue waits, every task on the event loop waits with it."""
    for op in queue.calls("get", "put", "join"):
        if not coroutines.is_blocking_kind(queue, op) or not coroutines.stalls_event_loop(queue, op):
            continue
        stalled = [other for other in coroutines.still_to_come(queue, op) if other.place.event_loop]
        yield Hazard(
            op,
            f"{queue} is {'used through its blocking view' if op.view else 'not an asyncio queue'}, "
            f"so this `{op.method}()` stops the whole event loop while it waits",
            f"await `{op.method}()` on its view for tasks, `{view}`"
            if (view := queue.type.view_for("asyncio"))
            else f"use `await asyncio.to_thread({queue.name}.{op.method}, ...)`, or an `asyncio.Queue`",
            [
                (stalled[0] if stalled else None, "this would end the wait, and needs the loop"),
                (queue.made, "it is made here"),
            ],
            bug=[queue.name, op.method, op.place.frame.call or op],
            doubts=coroutines.doubts_of_deadlock(queue, op),
            trace=[
                (op, "{who} blocks, and the event loop with it"),
                (stalled[0] if stalled else None, "the task that would end the wait never runs"),
            ],
        )
