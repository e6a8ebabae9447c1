from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import checks, draining
from qlint.model.queues import Queue, blocks
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import raises


@queue_rule("QL402", "full-queue-deadlock")
def check(queue: Queue) -> Iterator[Hazard]:
    """A put on a full queue waits for a consumer, so there has to be one that can come."""
    if not queue.bound:
        return
    for put in queue.puts:
        if not blocks(put) or draining.is_dispensable(queue, put.actor) or checks.checks_of(queue, put):
            continue
        if jam := draining.jam(queue, put):
            death = jam.death
            cause = raises(death.failure, "{who} ends") if death else (jam.party[0], jam.reason)
            yield Hazard(
                put,
                f"this put waits for ever once {queue} is full: {jam.reason}",
                jam.advice,
                [jam.party, (queue.made, f"the limit is {queue.bound}")],
                doubts=jam.doubts,
                absences=[jam.absence],
                causes=[death.get] if death else [],
                trace=[cause, (put, "{who} finds the queue full, and waits for ever")],
                bug=[death.get if death else put.actor.birth, queue.name, jam.reason],
            )
