from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Danger
from qlint.model.facts import acks
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule


@queue_rule("QL201", "task-done-outside-finally")
def check(queue: Queue) -> Iterator[Report]:
    """An exception between `get` and `task_done` leaves the item counted as unfinished for ever."""
    if not queue.joins and queue.is_closed:
        return
    for get in queue.gets:
        for skip in acks.skips(queue, get):
            # A consumer that dies takes its own `join()` with it.
            joins = [join for join in queue.joins if join.actor is not get.actor or not skip.is_fatal]
            if queue.joins and not joins:
                continue
            failure = skip.failure
            place = failure.event.place
            is_real = failure.danger >= Danger.CALL and not (
                place.caught or place.is_cleanup or place.is_guarded
            )
            is_certain = is_real and acks.is_waited_for(get, joins)
            hang = (
                f"`join()` on {queue} then waits for ever"
                if joins
                else f"a `join()` on {queue} would wait for ever"
            )
            yield Report(
                "error" if is_certain else "warning",
                skip.ack,
                f"an exception skips this `task_done()`, and {hang}",
                "put the work in `try:` and `task_done()` in its `finally:`",
                [(failure.event, "this may raise"), *((join, "the join that hangs") for join in joins[:1])],
                causes=[get],
                evidence=(queue, skip),
            )
