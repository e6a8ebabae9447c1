from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import stopping
from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.queues import Queue, actors_of
from qlint.rules import Hazard, queue_rule


@queue_rule("QL301", "too-few-sentinels")
def check(queue: Queue) -> Iterator[Hazard]:
    """Each worker takes one sentinel, so a pool needs as many as it has workers."""
    gets = stopping.gets_needing_sentinel(queue)
    pool = actors_of(gets)
    count = queue.count(pool)
    if not count.may_be_several or stopping.is_relayed(queue):
        return
    sent, puts = stopping.sentinels_sent(queue)
    related = [
        (pool[0].start, "the workers start here"),
        (gets[0], "each one takes a sentinel here, and stops"),
    ]
    is_short, stranded = count.exceeds(sent), count - sent
    if is_short is False or sent.is_unknown:
        for put in puts:
            if stopping.is_dropped_when_full(queue, put):
                message = f"this sentinel is dropped when {queue} is full, and a worker then waits for ever"
                yield Hazard(
                    put,
                    message,
                    "send it with a blocking `put()`",
                    related,
                    doubts=doubt(Doubt.TIMING),
                    causes=gets,
                )
    elif is_short or stranded.is_from_settings:
        rest = f"{stranded} will" if stranded.number else "the rest" if is_short else "any others"
        yield Hazard(
            puts[0],
            f"{sent:sentinel} for {count:worker} on {queue}: {rest} wait in `get()` for ever",
            "send one for each worker, in a loop over the workers",
            related,
            doubts=stopping.doubts_of_shortage(pool, count, sent),
            absences=[nobody_else(queue, "put", "shutdown")],
            causes=gets,
            for_fix=(queue, pool, sent, puts),
        )
