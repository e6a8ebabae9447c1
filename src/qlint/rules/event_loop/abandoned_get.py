from __future__ import annotations

from collections.abc import Iterator

from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.waits import orphans


@queue_rule("QL804", "abandoned-get")
def check(queue: Queue) -> Iterator[Hazard]:
    """A `get` that nobody waits for any longer still takes the next item."""
    for get, left_at, reason, doubts in orphans.of(queue):
        yield Hazard(
            get,
            f"this `get()` on {queue} can outlive its waiter and swallow an item: {reason}",
            "cancel the task in a `finally:`, or keep it for the next round"
            if get.is_detached
            else "give `get()` a timeout of its own, or wake it with a sentinel",
            [(left_at if left_at is not get else None, "the waiter leaves here")],
            doubts=doubts,
            causes=[get],
            trace=[(left_at, reason), (get, "it takes the next item, which nobody receives")],
            for_fix=(queue, left_at),
        )
