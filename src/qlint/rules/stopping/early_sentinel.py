from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import overtaking, stopping
from qlint.model.doubts import NO_DOUBTS, Doubt, Doubts, doubt
from qlint.model.events import Op
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule

_JOIN_FIRST = "call `join()` on the queue before sending it"


class _Cause(NamedTuple):
    reason: str
    advice: str
    doubts: Doubts = NO_DOUBTS


@queue_rule("QL302", "early-sentinel")
def check(queue: Queue) -> Iterator[Hazard]:
    """Whatever lands behind the last sentinel is never taken."""
    for sentinel in overtaking.final_sentinels(queue):
        for put in stopping.data_puts(queue):
            if cause := _cause(queue, sentinel, put):
                message = f"this sentinel can overtake work on {queue}: {cause.reason}"
                related = [(put, "this item can be left behind")]
                yield Hazard(
                    sentinel,
                    message,
                    cause.advice,
                    related,
                    doubts=cause.doubts | doubt(Doubt.RECORD),
                    trace=[
                        (sentinel, "{who} sends the sentinel"),
                        (stopping.shutdown(queue).gets[0], "{who} takes it, and stops"),
                        (put, "the item that {who} puts here is never taken"),
                    ],
                )
                break


def _cause(queue: Queue, sentinel: Op, put: Op) -> _Cause | None:
    if overtaking.passes_requeued_work(queue, sentinel, put):
        return _Cause("the workers put items of their own", _JOIN_FIRST)
    if overtaking.lands_on_top(queue, sentinel, put):
        return _Cause("the queue hands out its newest item first", _JOIN_FIRST)
    if crowding := overtaking.crowding(queue, sentinel, put):
        producers, consumers = crowding
        effect = "stops the consumer" if consumers.number == 1 else f"stop the {consumers} consumers"
        return _Cause(
            f"{producers:producer} each send one, and the first to come {effect}",
            "join the producers, then send one sentinel for each consumer",
            crowding.doubts,
        )
    if overtaking.passes_running_producer(queue, sentinel, put):
        return _Cause("a producer is still running", "join the producers before sending it")
    return None
