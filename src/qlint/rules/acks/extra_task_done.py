from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Level
from qlint.model import library
from qlint.model.facts import acks, checks
from qlint.model.order import (
    is_cancelled,
)
from qlint.model.paths import (
    is_caught,
)
from qlint.model.queues import Queue, patience
from qlint.rules import Report, queue_rule


@queue_rule("QL203", "extra-task-done")
def check(queue: Queue) -> Iterator[Report]:
    """One `task_done()` too many releases `join()` early, and the last one raises ValueError."""
    for get in queue.gets:
        for ack, other, reason in acks.surplus(queue, get) if acks.own_acks(queue, get) else ():
            level: Level = "error"
            if reason == "twice":
                again = "runs more than once" if other is ack else "runs after another"
                message = f"this `task_done()` {again} for the same item of {queue}"
                advice, related = "acknowledge each item in one place only", "it is first acknowledged here"
            else:
                is_cancel = reason == library.CANCELLED[0]
                why = "is cancelled" if is_cancel else f"raises `{reason}`"
                message = f"this `task_done()` also runs when the get {why}, with nothing taken from {queue}"
                advice, related = "move the get above the `try:`", "the get is inside the `try`"
                if is_cancel and not (get.place.has_deadline or is_cancelled(get.actor)):
                    level = "warning"
                elif not is_cancel and (patience(get) == "maybe" or checks.checks_of(queue, get)):
                    continue
            if (
                ack.place.is_guarded
                and is_caught(ack, library.lineage("ValueError"))
                and ack.own_loops[-1:] != get.own_loops[-1:]
            ):
                continue
            yield Report(level, ack, message, advice, [(other, related)], evidence=(queue, get, reason))
