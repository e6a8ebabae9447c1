from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import signatures
from qlint.model.queues import Queue
from qlint.rules import Report, queue_rule


@queue_rule("QL901", "unsupported-queue-call")
def check(queue: Queue) -> Iterator[Report]:
    """The kinds of queue differ in their methods and arguments, and none is a container."""
    for op in queue.all_ops:
        if misuse := signatures.misuse(op):
            related = [(queue.made, "the queue is made here")]
            yield Report("error" if queue.made else "warning", op, misuse.problem, misuse.advice, related)
    for test, misuse in signatures.constant_tests(queue):
        yield Report("error", test, misuse.problem, misuse.advice)
