from __future__ import annotations

from collections.abc import Iterator

from qlint.model.facts import items, stopping
from qlint.model.queues import Queue
from qlint.model.values import Const
from qlint.rules import Report, queue_rule


@queue_rule("QL305", "ambiguous-sentinel")
def check(queue: Queue) -> Iterator[Report]:
    """A sentinel must be something that no item can be mistaken for, and that survives the trip."""
    stop = stopping.shutdown(queue)
    for get in stop.gets:
        for test in items.tests(queue, get):
            marker = next((put for put in stop.puts if items.sent(put) == test.against), None)
            if marker and queue.type.crosses_processes and items.loses_identity(test):
                message = f"this sentinel is copied on its way through {queue}, so the test never matches it"
                advice = "use None, an enum member or a class as the sentinel"
                yield Report(
                    "error", test.assume, message, advice, [(marker, "it is sent here")], causes=[get]
                )
            elif test.is_whole and (test.is_truth or test.against == (Const(None),)):
                data = stopping.data_puts(queue)
                mixed = [put for put in stop.puts if any(other.node is put.node for other in data)]
                if (
                    mixed
                    and len({put.node for put in stop.puts}) > 1
                    and items.sent(mixed[0]) == test.against
                ):
                    data = mixed
                for put in data:
                    lookalike = items.may_be_falsy(queue, put, only_none=not test.is_truth)
                    if lookalike and stopping.stops_on(queue, get, items.Item((lookalike,), (put,))):
                        message = f"a real item of {queue} can be `{lookalike.value!r}`, which this test takes for the sentinel"
                        advice = "compare with `is`, against a sentinel that no item can be"
                        yield Report("warning", test.assume, message, advice, [(put, "it is put here")])
                        break
