from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import surplus
from qlint.model.events import Event
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL203", "extra-task-done")
def check(queue: Queue) -> Iterator[Hazard]:
    """One `task_done()` too many releases `join()` early, and the last one raises ValueError."""
    for get in queue.gets:
        for found in surplus.of(queue, get):
            ack, other, reason = found
            last: Event = ack
            if reason == surplus.TWICE:
                again = "runs more than once" if other is ack else "runs after another"
                message = f"this `task_done()` {again} for the same item of {queue}"
                advice, label = "acknowledge each item in one place only", "it is first acknowledged here"
                first = "{who} acknowledges an item"
                other, last = _told_apart(other, ack)
            else:
                why = "is cancelled" if reason == surplus.CANCELLED else f"raises `{reason}`"
                message = f"this `task_done()` also runs when the get {why}, with nothing taken from {queue}"
                advice, label = "move the get above the `try:`", "the get is inside the `try`"
                first = f"{{who}}'s get {why}"
            yield Hazard(
                ack,
                message,
                advice,
                [(other, label)],
                doubts=surplus.doubts(get, found),
                for_fix=(queue, get, reason),
                trace=[(other, first), (last, "{who} calls `task_done()` for an item that it does not have")],
            )


def _told_apart(first: Event, second: Event) -> tuple[Event, Event]:
    """Two calls through one wrapper are shown where their ways to it part."""
    while (
        first.node is second.node
        and first.place.frame.call
        and second.place.frame.call
        and first is not second
    ):
        first, second = first.place.frame.call, second.place.frame.call
    return first, second
