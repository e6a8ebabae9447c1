from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import checks, growth
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import raises
from qlint.waits import draining, stalled, table
from qlint.waits.table import Kind


@queue_rule("QL402", "full-queue-deadlock")
def check(queue: Queue) -> Iterator[Hazard]:
    """A put on a full queue waits for a consumer, so there has to be one that can come."""
    for put in table.on_queue(queue, Kind.ROOM):
        if growth.fits(queue) or queue.calls("shutdown") or checks.checks_of(queue, put):
            continue
        if jam := draining.jam(queue, put) or stalled.jam(queue, put):
            death = jam.death
            cause = raises(death.failure, "{who} ends") if death else (jam.party[0], jam.reason)
            yield Hazard(
                put,
                f"this put waits for ever once {queue} is full: {jam.reason}",
                jam.advice,
                [jam.party, (queue.made, f"the limit is {queue.bound}")],
                doubts=jam.doubts,
                absences=[jam.absence],
                causes=[death.get if death else put],
                trace=[cause, (put, "{who} finds the queue full, and waits for ever")],
                bug=[death.get if death else put.actor.birth, queue.name, jam.reason],
            )
