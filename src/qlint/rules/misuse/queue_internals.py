from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import internals
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import waits


@queue_rule("QL902", "queue-internals")
def check(queue: Queue) -> Iterator[Hazard]:
    """`put()` and `get()` keep a count and wake waiters. Going around them does neither."""
    if not queue.made:
        return
    for change in internals.careless_changes(queue):
        victim = next(iter(internals.victims(queue, change)), None)
        if not victim and not queue.has_an_end_elsewhere:
            continue
        if internals.adds(change):
            message = f"what is added to {queue} this way is not counted, and wakes no consumer"
            advice = "use `put()`"
        else:
            message = (
                f"what is removed from {queue} this way stays counted as unfinished, and wakes no producer"
            )
            advice = "take the items with `get_nowait()`, and call `task_done()` for each"
        yield Hazard(
            change,
            message,
            advice,
            [(victim, "this can then wait for ever")],
            doubts=internals.doubts(victim),
            trace=[(change, "{who} goes around the queue's own counts"), waits(victim)],
        )
    for hook in internals.dropping_hooks(queue) if queue.joins else ():
        yield Hazard(
            hook,
            f"`_put` drops some items, but `put()` has counted them, so `join()` on {queue} waits for ever",
            "override `put()` instead, and drop the item before it is counted",
            [(queue.joins[0], "the join that hangs")],
            trace=[(hook, "an item that has been counted is dropped"), waits(queue.joins[0])],
        )
