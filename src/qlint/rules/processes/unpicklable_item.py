from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import pickling
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL704", "unpicklable-item")
def check(queue: Queue) -> Iterator[Hazard]:
    """Items cross between processes as pickles."""
    has_feeder_thread = queue.type.family == "process" and not queue.type.is_simple
    outcome = "this item never arrives" if has_feeder_thread else "this put raises"
    for put in queue.puts:
        if not has_feeder_thread and put.place.is_guarded:
            continue  # a handler is ready for the error
        if pickling.is_pickled(queue, put) and (refusal := pickling.refusal(queue, put.item)):
            yield Hazard(
                put,
                f"{refusal.what} cannot be pickled, so {outcome} on {queue}",
                "send plain data, and build the object on the other side",
                [(refusal.made, "it is made here")],
                doubts=refusal.doubts,
                trace=[
                    (refusal.made, f"{{who}} makes {refusal.what}"),
                    (put, f"pickling it fails, and {outcome}"),
                ],
            )
