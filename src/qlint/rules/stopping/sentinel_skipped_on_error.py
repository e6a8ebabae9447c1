from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import replies, stopping
from qlint.model.doubts import nobody_else
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import raises, waits


@queue_rule("QL304", "sentinel-skipped-on-error")
def check(queue: Queue) -> Iterator[Hazard]:
    """A producer that dies before its last word leaves the consumer waiting for it."""
    if stopping.shutdown(queue).puts:
        what, advice = "sentinel", "send it from a `finally:`"
    else:
        what, advice = "reply", "catch the exception, and send it as the reply"
    for put, get in replies.last_words(queue):
        is_background = replies.is_from_background(put, get)
        if is_background and replies.failure_surfaces(queue, put, get):
            continue
        if not is_background and not replies.holds_up_producer(put, get):
            continue
        if failure := replies.worst_failure_before(queue, put):
            yield Hazard(
                put,
                f"an exception in the producer skips this {what}, "
                f"and the consumer of {queue} then waits for ever",
                advice,
                [(failure.site, "this may raise"), (get, "the consumer waits here")],
                doubts=replies.doubts(put, get),
                absences=[nobody_else(queue, "put")],
                causes=[get],
                trace=[raises(failure, f"{{who}} ends without sending the {what}"), waits(get)],
                bug=[put.actor.birth],
            )
