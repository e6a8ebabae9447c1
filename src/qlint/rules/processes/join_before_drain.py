from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import pipes
from qlint.model.queues import Queue, blocks
from qlint.rules import Report, queue_rule


@queue_rule("QL703", "join-before-drain")
def check(queue: Queue) -> Iterator[Report]:
    """A process cannot exit until what it has put has gone into the pipe, which holds 64 KiB."""
    if queue.type.family != "process" or queue.calls("cancel_join_thread"):
        return
    for put in queue.puts:
        for join, reader in pipes.early_joins(queue, put):
            overflows = pipes.overflows(queue, put)
            outcome = "for ever" if blocks(join) else "for its whole timeout"
            yield Report(
                "note" if overflows is False else "error" if overflows and blocks(join) else "warning",
                join,
                f"this waits {outcome} if the process has put more than 64 KiB on {queue}, "
                "which is read only afterwards",
                "read the queue first, then join the process",
                [(put, "the process puts here"), (reader, "it is read here")],
            )
