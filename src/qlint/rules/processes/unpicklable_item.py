from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import payloads
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule


@queue_rule("QL704", "unpicklable-item")
def check(queue: Queue) -> Iterator[Report]:
    """Items cross between processes as pickles."""
    for put in queue.puts if queue.type.crosses_processes and not payloads.uses_dill(queue) else ():
        if not all(other.type.crosses_processes for other in put.queues):
            continue
        if found := payloads.unpicklable(queue, put.item):
            what, atom = found
            is_silent = queue.type.family == "process" and not queue.type.is_simple
            yield Report(
                "error",
                put,
                f"{what} cannot be pickled, so {'this item never arrives' if is_silent else 'this put raises'} on {queue}",
                "send plain data, and build the object on the other side",
                [(getattr(atom, "made", None), "it is made here")],
            )
