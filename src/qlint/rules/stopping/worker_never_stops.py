from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Event, Op
from qlint.model.facts import growth, items, stopping
from qlint.model.order import (
    is_daemon,
    is_out_of_hand,
)
from qlint.model.queues import Queue, blocks
from qlint.model.values import Obj
from qlint.rules import Report, queue_rule


@queue_rule("QL303", "worker-never-stops")
def check(queue: Queue) -> Iterator[Report]:
    """A consumer that someone waits for needs a way out of `get()`."""
    for get in queue.gets:
        if not blocks(get) or not stopping.is_repeated(queue, get) or stopping.has_other_exit(queue, get):
            continue
        worker = get.actor
        waits = [wait for wait in worker.waits if blocks(wait)]
        is_needed = bool(waits) or is_daemon(worker) is False or not worker.is_spawned
        if (
            not is_needed
            or (worker.kind == "task" and is_out_of_hand(worker))
            or get in stopping.shutdown(queue).gets
        ):
            continue
        if found := _trap(queue, get):
            is_certain, reason, advice, party = found
            yield Report(
                "error" if is_certain and queue.is_closed and worker.origin.kind == "main" else "warning",
                get,
                f"the consumer can wait in this `get()` on {queue} for ever: {reason}",
                advice,
                [
                    party,
                    (waits[0], "this waits for the consumer") if waits else (worker.start, "it starts here"),
                ],
                causes=[get],
            )


def _trap(queue: Queue, get: Op) -> tuple[bool, str, str, tuple[Event | None, str]] | None:
    send_one = "put a sentinel that it stops on"
    if flags := stopping.stop_flags(queue, get):
        silent = [flag for flag in flags if not stopping.wakes(queue, flag)]
        if len(silent) < len(flags) or queue.atom.escaped:
            return None
        advice = "put an item that wakes it after setting the flag, or give `get()` a timeout"
        return True, "it reads its stop flag only between items", advice, (silent[0], "the flag is set here")
    if not queue.is_closed or not queue.puts:
        return None
    tested = [test for test in items.tests(queue, get) if test.is_whole and not test.is_truth]
    if not stopping.can_end(queue, get):
        is_service = (
            growth.is_fed_for_ever(queue)
            or not get.actor.is_spawned
            or not stopping.is_expected_to_end(get.actor)
        )
        return None if is_service else (True, "its loop has no way out", send_one, (None, ""))
    for item in () if growth.is_fed_for_ever(queue) else items.expected(queue, get):
        is_sent = stopping.is_ever_sent(queue, item)
        is_only_way_out = stopping.stops_on(queue, get, item) and not stopping.can_end(queue, get, items.DATA)
        if not is_sent and (is_only_way_out or isinstance(item.values[0], Obj)):
            reason = "the sentinel that it looks for is never sent"
            return is_sent is False, reason, send_one, (tested[0].assume, "it looks for it here")
    return None
