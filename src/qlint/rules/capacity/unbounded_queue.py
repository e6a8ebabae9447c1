from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import growth
from qlint.model.queues import Queue
from qlint.model.values import Obj
from qlint.rules import Report, queue_rule


@queue_rule("QL401", "unbounded-queue")
def check(queue: Queue) -> Iterator[Report]:
    """Nothing holds a producer back when the consumers fall behind."""
    made, atom = queue.made, queue.atom
    if (
        not made
        or not isinstance(atom, Obj)
        or not queue.is_unbounded
        or queue.type.name == "multiprocessing.SimpleQueue"
    ):
        return
    if growth.stays_in_one_thread(queue) or growth.is_pool(queue):
        return
    puts = [put for put in growth.growing_puts(queue) if not growth.is_throttled(put, atom)]
    sources = [
        (growth.source_of(queue.world, put, atom), put) for put in puts if put.actor not in queue.consumers
    ]
    source, put = max(sources, key=lambda pair: pair[0].pace, default=(None, None))
    advice = "pass a `maxsize`, so that `put()` waits for the consumers"
    if (
        source
        and put
        and source.pace is growth.Pace.ENDLESS
        and (queue.type.is_simple or growth.is_relentless(source, put))
    ):
        if queue.type.is_simple:
            advice = "use `queue.Queue(maxsize=...)`, so that `put()` waits for the consumers"
        message = f"{queue} has no limit, and grows for as long as its producer is faster than its consumers"
        yield Report(
            "error",
            made,
            message,
            advice,
            [(put, "items are put here"), (source.event, "this loop has no fixed end")],
        )
    elif queue.type.is_simple:
        return
    elif any(put.actor in queue.consumers for put in puts):
        message = f"{queue} has no limit. Its own consumers feed it, so a `maxsize` could deadlock them"
        yield Report("note", made, message, "limit the work that is admitted, not the queue")
    elif (source and source.pace >= growth.Pace.UNKNOWN) or (not queue.puts and queue.is_exposed):
        message = f"{queue} has no limit, and nothing in sight limits what is put on it"
        yield Report("warning", made, message, advice, [(put, "items are put here")])
