from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Op
from qlint.model.facts import acks, items
from qlint.model.order import (
    precedes,
)
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule


@queue_rule("QL202", "missing-task-done")
def check(queue: Queue) -> Iterator[Report]:
    """`join()` returns only when every item that was put has been acknowledged."""
    for get in queue.gets:
        # Code that acknowledges some items expects a join, even where none is in sight.
        expects_join = not queue.is_closed and bool(acks.own_acks(queue, get))
        for gap in acks.gaps(queue, get) if queue.joins or expects_join else ():
            joins = [join for join in acks.joins_waiting_for(queue, gap.item) if not _is_over(join, get)]
            if not joins and (queue.joins or not gap.carries_on):
                continue
            sentinel = gap.item.puts[0] if gap.item.puts and not gap.carries_on else None
            which = "the sentinel" if sentinel else "some items" if acks.own_acks(queue, get) else "the items"
            hang = "`join()` waits for ever" if joins else "a `join()` would wait for ever"
            yield Report(
                "error" if acks.is_waited_for(get, joins) else "warning",
                get,
                f"nothing calls `task_done()` for {which} taken from {queue} here, so {hang}",
                "call `task_done()` once for each item, in a `finally:` that every branch passes through",
                [
                    (sentinel, "the sentinel is put here"),
                    *((join, "the join that hangs") for join in joins[:1]),
                ],
                causes=[get] if gap.item is items.DATA else [],
                evidence=(queue, gap),
            )
            break


def _is_over(join: Op, get: Op) -> bool:
    """Leftovers can be thrown away after the last join, and so can those of a queue that is shut down."""
    is_apart = get.actor.is_outside and join.actor.origin is not get.actor and not get.own_loops
    return (precedes(join, get) and not set(join.loops) & set(get.loops)) or is_apart
