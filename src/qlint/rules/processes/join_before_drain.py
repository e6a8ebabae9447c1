from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import payloads
from qlint.model.order import (
    precedes,
)
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL703", "join-before-drain")
def check(queue: Queue) -> Iterator[Report]:
    """A process cannot exit until what it has put has gone into the pipe, which holds 64 KiB."""
    if queue.type.family != "process" or queue.calls("cancel_join_thread"):
        return
    for put in queue.puts:
        child = put.actor.process
        for join in child.waits if child and put.actor not in queue.consumers else ():
            readers = [get for get in queue.gets if get.actor.process is not child]
            is_polled = not blocks(join) and any(set(get.loops) & set(join.own_loops) for get in readers)
            if not readers or is_polled or not all(precedes(join, get) for get in readers):
                continue
            size = payloads.volume(queue, put)
            outcome = "for ever" if blocks(join) else "for its whole timeout"
            yield Report(
                "note" if size == "small" else "error" if size == "large" and blocks(join) else "warning",
                join,
                f"this waits {outcome} if the process has put more than 64 KiB on {queue}, which is read only afterwards",
                "read the queue first, then join the process",
                [(put, "the process puts here"), (readers[0], "it is read here")],
            )
