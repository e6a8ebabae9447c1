from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import checks, draining
from qlint.model.order import (
    is_cancelled,
    is_daemon,
)
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL402", "full-queue-deadlock")
def check(queue: Queue) -> Iterator[Report]:
    """A put on a full queue waits for a consumer, so there has to be one that can come."""
    if not queue.bound:
        return
    for put in queue.puts:
        is_abandoned = (
            put.actor.is_spawned
            and is_daemon(put.actor)
            and not put.actor.waits
            and put.actor not in queue.consumers
        )
        if not blocks(put) or is_abandoned or is_cancelled(put.actor) and put.actor not in queue.consumers:
            continue
        if checks.checks_of(queue, put) or not (jam := draining.jam(queue, put)):
            continue
        yield Report(
            "error" if jam.is_certain else "warning",
            put,
            f"this put waits for ever once {queue} is full: {jam.reason}",
            jam.advice,
            [(jam.party, jam.label), (queue.made, f"the limit is {queue.bound}")],
        )
