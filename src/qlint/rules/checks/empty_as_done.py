from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import completion, workers
from qlint.model.doubts import Doubt, doubt
from qlint.model.order import precedes
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL103", "empty-as-done")
def check(queue: Queue) -> Iterator[Hazard]:
    """An empty queue says nothing of the items in hand, or of those still to come."""
    for probe, get in completion.waits_for_empty(queue):
        yield Hazard(
            probe,
            f"{queue} is empty as soon as its last item is taken, while the work on it is still going on",
            "call `task_done()` after each item, and wait with `join()`",
            [(get, "a worker takes the item here")],
            doubts=completion.doubts_of_spinning(probe),
            causes=[probe],
            trace=[
                (get, "{who} takes the last item, and begins on it"),
                (probe, "{who} finds the queue empty, and goes on"),
            ],
        )
    for op, put in completion.quits_on_empty(queue):
        if precedes(put, op):
            message = f"{queue} is a process queue, and can look empty while items are still on their way"
        else:
            message = (
                f"the consumer quits when {queue} is empty for a moment, while a producer is still running"
            )
        yield Hazard(
            op,
            message,
            "have the producer send a sentinel when it has finished, and stop on that",
            [(put, "this item can be left behind")],
            doubts=workers.doubts_of_meeting(put, op) | doubt(Doubt.RECORD),
            causes=[op],
            trace=[
                (op, "{who} finds the queue empty, and quits"),
                (put, "{who} has an item on its way, which nobody takes"),
            ],
        )

    if late := completion.looks_too_late(queue):
        get, look, put, doubts = late
        yield Hazard(
            get,
            f"the consumer finds {queue} empty and only then sees that the producer has ended, "
            "so it can quit with items left",
            "look at the producer before the `get()`, or empty the queue once more after the loop",
            [(look, "the producer's end is seen here"), (put, "this item can be left behind")],
            doubts=doubts,
            causes=[get],
            trace=[
                (get, "{who} finds the queue empty"),
                (put, "{who} puts its last item, and ends"),
                (look, "{who} sees that, and quits"),
            ],
        )
