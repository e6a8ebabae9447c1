from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import Doubt, doubt
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.waits import joining


@queue_rule("QL206", "join-returns-early")
def check(queue: Queue) -> Iterator[Hazard]:
    """`join()` returns whenever the count of unfinished items touches zero."""
    for join in queue.joins:
        if not joining.is_last(queue, join):
            continue
        if put := joining.late_put(queue, join):
            yield Hazard(
                join,
                f"`join()` returns if {queue} is empty for a moment, while a producer is still running",
                "wait for the producers first, then join the queue",
                [
                    (put, "this can come after the join has returned"),
                    (put.actor.start, "the producer starts here"),
                ],
                trace=[
                    (put.actor.start, "{who} starts a producer"),
                    (join, "{who} finds no item unfinished, and goes on"),
                    (put, "{who} puts one more"),
                ],
            )
        for ack, work in joining.early_acks(queue, join):
            yield Hazard(
                join,
                f"`join()` can return before the work is done, since items of {queue} are acknowledged first",
                "call `task_done()` last, in a `finally:` around the work",
                [(ack, "acknowledged here"), (work, "this comes afterwards")],
                doubts=doubt(Doubt.TIMING),
                trace=[
                    (ack, "{who} acknowledges the last item"),
                    (join, "{who} returns from `join()`"),
                    (work, "{who} only now works on the item"),
                ],
            )
