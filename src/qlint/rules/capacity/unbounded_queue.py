from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import growth, pacing
from qlint.facts.pacing import Pace
from qlint.model.doubts import Doubt, doubt
from qlint.model.queues import Queue
from qlint.model.values import Obj
from qlint.rules import Hazard, queue_rule


@queue_rule("QL401", "unbounded-queue")
def check(queue: Queue) -> Iterator[Hazard]:
    """Nothing holds a producer back when the consumers fall behind."""
    made, is_simple = queue.made, queue.type.is_simple
    if not made or not isinstance(queue.atom, Obj) or not growth.needs_limit(queue):
        return
    puts = [
        put for put in growth.growing_puts(queue) if not growth.is_throttled(queue.model, put, queue.atom)
    ]
    source = pacing.fastest(queue, queue.atom, [put for put in puts if put.actor not in queue.consumers])
    cure = "use `queue.Queue(maxsize=...)`" if is_simple else "pass a `maxsize`"
    advice = f"{cure}, so that `put()` waits for the consumers"
    producer = (source.op if source else None, "items are put here")
    if source and source.pace is Pace.ENDLESS and (is_simple or pacing.is_relentless(source)):
        message = f"{queue} has no limit, and grows for as long as its producer is faster than its consumers"
        yield Hazard(made, message, advice, [producer, (source.event, "this loop has no fixed end")])
    elif is_simple:
        return
    elif any(put.actor in queue.consumers for put in puts):
        message = f"{queue} has no limit. Its own consumers feed it, so a `maxsize` could deadlock them"
        yield Hazard(
            made, message, "limit the work that is admitted, not the queue", doubts=doubt(Doubt.HARM)
        )
    elif (source and source.pace >= Pace.UNKNOWN) or (not queue.puts and queue.has_an_end_elsewhere):
        message = f"{queue} has no limit, and nothing in sight limits what is put on it"
        yield Hazard(made, message, advice, [producer], doubts=doubt(Doubt.RATE))
