from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import replies
from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import raises, waits


@queue_rule("QL304", "sentinel-skipped-on-error")
def check(queue: Queue) -> Iterator[Hazard]:
    """A producer that dies before its last word leaves the consumer waiting for it."""
    if replies.end_markers(queue).puts:
        what, advice = "sentinel", "send it from a `finally:`"
    else:
        what, advice = "reply", "catch the exception, and send it as the reply"
    for put, get in replies.last_words(queue):
        in_block = replies.failure_in_block(queue, put, get)
        if failure := in_block or replies.failure_of_producer(queue, put, get):
            where = "the `with` block" if in_block else "the producer"
            yield Hazard(
                put,
                f"an exception in {where} skips this {what}, and the consumer of {queue} then waits for ever",
                advice,
                [(failure.site, "this may raise"), (get, "the consumer waits here")],
                doubts=doubt(Doubt.FAILURE) if in_block else replies.doubts(put, get),
                absences=[nobody_else(queue, "put")],
                causes=[get],
                trace=[raises(failure, f"{{who}} ends without sending the {what}"), waits(get)],
                bug=[put.actor.birth],
            )
