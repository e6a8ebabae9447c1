from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.model import Model
from qlint.model.queues import Queue
from qlint.rules import Hazard, rule
from qlint.rules._steps import named, raises, waits
from qlint.waits import answers, leaders, replies


@rule("QL304", "sentinel-skipped-on-error")
def check(model: Model) -> Iterator[Hazard]:
    """A producer that dies before its last word leaves the consumer waiting for it."""
    for queue in model.own_queues:
        yield from _on_queue(queue)
    for dependence, failure in answers.lost_to_errors(model):
        wait, slot, responder, answer = dependence
        yield Hazard(
            answer,
            f"an exception in the worker skips this, and the wait for {named(slot, 'it')} never ends",
            "catch the exception, and pass it to each waiter",
            [
                (failure.site, "this may raise"),
                (wait.op, "the waiter is here"),
                (responder.start, "the worker starts here"),
            ],
            doubts=doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=dependence.is_a_handshake),
            causes=[wait.op],
            trace=[raises(failure, "{who} ends without answering"), waits(wait.op)],
            bug=[responder.birth],
        )
    for desertion in leaders.desertions(model):
        waiter, slot, answer, failure = desertion
        cause = "cancellation" if failure.is_signal else "an exception"
        yield Hazard(
            answer,
            f"{cause} skips this, and other callers that wait for {named(slot, 'it')} then wait for ever",
            "answer them in a `finally:`, or under `except BaseException`",
            [(failure.site, "the first caller can leave here"), (waiter, "the others wait here")],
            doubts=desertion.doubts,
            causes=[waiter],
            trace=[
                (failure.site, "{who} is cancelled")
                if failure.is_signal
                else raises(failure, "{who} leaves"),
                (waiter, "{another} waits here for ever"),
            ],
            bug=[slot.made],
        )


def _on_queue(queue: Queue) -> Iterator[Hazard]:
    if replies.end_markers(queue).puts:
        what, advice = "sentinel", "send it from a `finally:`"
    else:
        what, advice = "reply", "catch the exception, and send it as the reply"
    for put, get in replies.last_words(queue):
        sent, in_block = replies.sending(put), replies.failure_in_block(queue, put, get)
        if failure := in_block or replies.failure_of_producer(queue, sent, get):
            where = "the `with` block" if in_block else "the producer"
            yield Hazard(
                put,
                f"an exception in {where} skips this {what}, and the consumer of {queue} then waits for ever",
                advice,
                [(failure.site, "this may raise"), (get, "the consumer waits here")],
                doubts=doubt(Doubt.FAILURE) if in_block else replies.doubts(queue, sent, get, failure),
                absences=[nobody_else(queue, "put")],
                causes=[get],
                trace=[raises(failure, f"{{who}} ends without sending the {what}"), waits(get)],
                bug=[sent.actor.birth],
                for_fix=(queue, failure, bool(in_block)),
                queue=queue,
            )
