from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.waits import liveness, unfinished


@queue_rule("QL307", "stop-without-drain")
def check(queue: Queue) -> Iterator[Hazard]:
    """Whatever is queued when the consumer stops is lost."""
    for at, how, get, put, doubts in unfinished.stops_without_drain(queue):
        yield Hazard(
            at,
            f"{how} while {queue} can still hold items, and they are lost",
            "wait with `join()` until the items are handled, or stop the consumer with a sentinel",
            [(get, "the consumer takes them here")],
            doubts=doubts,
            causes=[get],
            absences=[nobody_else(queue, "get", "join")],
            trace=[(put, "{who} queues an item"), (at, f"{how} and the item is never taken")],
        )
    for get, look in liveness.leaves_the_rest(queue):
        yield Hazard(
            look,
            f"the consumer stops when its producer has ended, and the items still on {queue} are lost",
            "take what is left after the loop, or stop on a sentinel",
            [(get, "the consumer takes them here")],
            doubts=doubt(Doubt.TIMING),
            causes=[get],
            absences=[nobody_else(queue, "get")],
            trace=[
                (queue.puts[0], "{who} queues its last items, and ends"),
                (look, "{who} sees that, and stops"),
            ],
        )
