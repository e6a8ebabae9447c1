from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import pipes
from qlint.model.doubts import nobody_else
from qlint.model.queues import Queue, blocks
from qlint.rules import Hazard, queue_rule
from qlint.waits import table


@queue_rule("QL703", "join-before-drain")
def check(queue: Queue) -> Iterator[Hazard]:
    """A process cannot exit until what it has put has gone into the pipe, which holds 64 KiB."""
    if queue.type.family != "process" or queue.calls("cancel_join_thread"):
        return
    for put in queue.puts:
        for join, reader in pipes.early_joins(queue, put):
            if table.is_done(join):
                continue
            outcome = "for ever" if blocks(join) else "for its whole timeout"
            yield Hazard(
                join,
                f"this waits {outcome} if the process has put more than 64 KiB on {queue}, "
                "which is read only afterwards",
                "read the queue first, then join the process",
                [(put, "the process puts here"), (reader, "it is read here")],
                doubts=pipes.doubts(queue, put, join),
                absences=[nobody_else(queue, "get")],
                trace=[
                    (put, "{who} fills the pipe, and cannot exit until that is read"),
                    (join, "{who} waits for it to exit"),
                    (reader, "the read that would free it never comes"),
                ],
            )
