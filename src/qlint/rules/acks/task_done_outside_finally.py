from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import acks, joining
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules.acks._related import hanging_join


@queue_rule("QL201", "task-done-outside-finally")
def check(queue: Queue) -> Iterator[Hazard]:
    """An exception between `get` and `task_done` leaves the item counted as unfinished for ever."""
    if not joining.may_be_joined(queue):
        return
    for get in queue.gets:
        for skip in acks.skips(queue, get):
            joins = joining.by_others(queue, get.actor) if skip.is_fatal else queue.joins
            if queue.joins and not joins:
                continue
            hang = f"`join()` on {queue} then waits" if joins else f"a `join()` on {queue} would wait"
            yield Hazard(
                skip.ack,
                f"an exception skips this `task_done()`, and {hang} for ever",
                "put the work in `try:` and `task_done()` in its `finally:`",
                [(skip.failure.site, "this may raise"), hanging_join(joins)],
                doubts=skip.doubts | joining.doubts_of_waiting(get, joins),
                absences=[acks.unacknowledged(queue, get)],
                causes=[] if skip.ack.place.is_cleanup else [get],
                for_fix=(queue, skip),
            )
