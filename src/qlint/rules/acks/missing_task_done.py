from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import acks, items, joining
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule
from qlint.rules.acks._related import hanging_join


@queue_rule("QL202", "missing-task-done")
def check(queue: Queue) -> Iterator[Report]:
    """`join()` returns only when every item that was put has been acknowledged."""
    for get in queue.gets:
        acknowledges_some = bool(acks.own_acks(queue, get))
        # Code that acknowledges some items expects a join, even where none is in sight.
        if not queue.joins and (queue.is_closed or not acknowledges_some):
            continue
        for gap in acks.gaps(queue, get):
            joins = joining.waiting_for(queue, get, gap.item)
            if not joins and (queue.joins or not gap.carries_on):
                continue
            which = "the sentinel" if gap.sentinel else "some items" if acknowledges_some else "the items"
            hang = "`join()` waits for ever" if joins else "a `join()` would wait for ever"
            yield Report(
                "error" if joining.is_waited_for(get, joins) else "warning",
                get,
                f"nothing calls `task_done()` for {which} taken from {queue} here, so {hang}",
                "call `task_done()` once for each item, in a `finally:` that every branch passes through",
                [(gap.sentinel, "the sentinel is put here"), hanging_join(joins)],
                causes=[get] if gap.item is items.DATA else [],
                evidence=(queue, gap),
            )
            break
