from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import signatures
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL901", "unsupported-queue-call")
def check(queue: Queue) -> Iterator[Hazard]:
    """The kinds of queue differ in their methods and arguments, and none is a container."""
    for op in queue.all_ops:
        if misuse := signatures.misuse(op):
            related = [(queue.made, "the queue is made here")]
            yield Hazard(op, misuse.problem, misuse.advice, related, doubts=signatures.doubts(queue, op))
    for test, misuse in signatures.constant_tests(queue):
        yield Hazard(
            test, misuse.problem, misuse.advice, trace=[(test, "{who} gets the same answer every time")]
        )
