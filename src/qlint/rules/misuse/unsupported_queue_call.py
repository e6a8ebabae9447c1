from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import signatures
from qlint.model.queues import Queue
from qlint.model.values import Const
from qlint.rules import Report, queue_rule


@queue_rule("QL901", "unsupported-queue-call")
def check(queue: Queue) -> Iterator[Report]:
    """The kinds of queue differ in their methods and arguments, and none is a container."""
    for op in queue.all_ops:
        problems = [signatures.misuse(other, op) for other in op.queues]
        is_only_target = all(isinstance(t, Const) or any(t is q.atom for q in op.queues) for t in op.targets)
        if problems[0] and all(problems) and is_only_target and not signatures.is_expected_to_fail(op):
            message, advice = problems[0]
            yield Report(
                "error" if queue.made else "warning",
                op,
                message,
                advice,
                [(queue.made, "the queue is made here")],
            )
    for test, message, advice in signatures.constant_tests(queue):
        yield Report("error", test, message, advice)
