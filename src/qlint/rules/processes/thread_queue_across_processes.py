from __future__ import annotations

from collections.abc import Iterator

from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule


@queue_rule("QL701", "thread-queue-across-processes")
def check(queue: Queue) -> Iterator[Report]:
    """A child process gets a copy of the queue, or fails to get one at all."""
    if queue.type.family not in ("thread", "asyncio") or not queue.made:
        return
    home = queue.made.actor.process
    for op in queue.puts + queue.gets:
        child = op.actor.process
        if not child or child is home or not child.start:
            continue
        counterparts = queue.gets if op.method == "put" else queue.puts
        # Under fork, a child can read what was put before it started.
        if any(other.actor.process is child for other in counterparts):
            continue
        if counterparts:
            yield Report(
                "error",
                child.start if child.pool else child.handle.made if child.handle else child.start,
                f"{queue} works within one process only, so what is put on one side never reaches the other",
                "use `multiprocessing.Queue`",
                [
                    (op, "the child uses it here"),
                    (counterparts[0], "the other end is here"),
                    (queue.made, "it is made here"),
                ],
            )
