from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import checks, growth
from qlint.model.order import (
    precedes,
)
from qlint.model.queues import Queue, blocks, patience
from qlint.rules import Report, queue_rule


@queue_rule("QL801", "blocking-queue-in-coroutine")
def check(queue: Queue) -> Iterator[Report]:
    """While a thread or process queue waits, every task on the event loop waits with it."""
    if queue.type.family not in ("thread", "process", "manager") or queue.type.name.startswith("gevent"):
        return
    for op in queue.calls("get", "put", "join"):
        if (
            not op.place.event_loop
            or op.is_awaited
            or patience(op) in ("never", "maybe")
            or checks.checks_of(queue, op)
        ):
            continue
        if op.method == "put" and (not queue.bound or growth.fits(queue) or growth.is_given_back(queue, op)):
            continue
        others = {"get": queue.puts, "put": queue.gets, "join": queue.acks}[op.method]
        if others and all(precedes(other, op) for other in others) and not op.own_loops:
            continue
        if (
            len(op.queues) > 1
            and any(other.type.family == "asyncio" for other in op.queues)
            and op.is_handed_on
        ):
            continue
        on_loop = [other for other in others if other.place.event_loop and not precedes(other, op)]
        is_deadlock = blocks(op) and bool(on_loop) and all(o in on_loop or precedes(o, op) for o in others)
        yield Report(
            "error" if is_deadlock and op.actor.origin.kind == "main" else "warning",
            op,
            f"{queue} is not an asyncio queue, so this `{op.method}()` stops the whole event loop while it waits",
            f"use `await asyncio.to_thread({queue.name}.{op.method}, ...)`, or an `asyncio.Queue`",
            [
                (on_loop[0] if on_loop else None, "this would end the wait, and needs the loop"),
                (queue.made, "it is made here"),
            ],
        )
