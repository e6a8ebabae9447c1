from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import mutation
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule


@queue_rule("QL604", "mutated-after-put")
def check(queue: Queue) -> Iterator[Hazard]:
    """A queue holds the object itself. A process queue pickles it later, in another thread."""
    if mutation.pickles_at_once(queue):
        return
    for put in queue.puts:
        if mutation.is_kept_by_sole_consumer(queue, put):
            continue
        for change in mutation.changes_after(queue.model, put):
            yield Hazard(
                change,
                f"this changes an object that is already on {queue}, so the consumer can see the change",
                "put a copy, or start a new object after each put",
                [(put, "it is put here")],
                doubts=mutation.doubts(queue, put, change),
                trace=[
                    (put, "{who} puts the object"),
                    (change, "{who} changes it"),
                    (next(iter(queue.gets), None), "{who} takes it as it is now"),
                ],
            )
