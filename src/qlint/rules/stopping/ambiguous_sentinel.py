from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import items, lookalikes, stopping
from qlint.model.doubts import Doubt, doubt
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import waits


@queue_rule("QL305", "ambiguous-sentinel")
def check(queue: Queue) -> Iterator[Hazard]:
    """A sentinel must be something that no item can be mistaken for, and that survives the trip."""
    for get in stopping.shutdown(queue).gets:
        for test in items.tests(queue, get):
            if sentinel := lookalikes.copied_sentinel(queue, test):
                yield Hazard(
                    test.assume,
                    f"this sentinel is copied on its way through {queue}, so the test never matches it",
                    "use None, an enum member or a class as the sentinel",
                    [(sentinel, "it is sent here")],
                    causes=[get],
                    trace=[
                        (sentinel, "{who} sends the sentinel"),
                        (test.assume, "{who} takes a copy of it for an item"),
                        waits(get),
                    ],
                )
            elif item := lookalikes.lookalike(queue, get, test):
                yield Hazard(
                    test.assume,
                    f"a real item of {queue} can be `{item.value!r}`, which this test takes for the sentinel",
                    "compare with `is`, against a sentinel that no item can be",
                    [(item.put, "it is put here")],
                    doubts=doubt(Doubt.VALUE) | doubt(Doubt.RECORD),
                    trace=[
                        (item.put, f"{{who}} puts `{item.value!r}`"),
                        (test.assume, "{who} stops, and leaves the rest"),
                    ],
                )
