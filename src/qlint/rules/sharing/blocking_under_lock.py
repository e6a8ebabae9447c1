from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import locking, workers
from qlint.model.model import Model
from qlint.model.queues import blocks
from qlint.model.values import objects
from qlint.rules import Hazard, rule


@rule("QL605", "blocking-under-lock")
def check(model: Model) -> Iterator[Hazard]:
    """The other side cannot end the wait while it is itself waiting for the lock."""
    for op in model.ops:
        locks = objects(op.locks, "lock", "condition")
        if not locks or op.method not in ("get", "put", "join", "result") or not blocks(op):
            continue
        for lock in locks:
            if need := locking.needed_to_end(model, op, lock):
                name = lock.name or "a lock"
                yield Hazard(
                    op,
                    f"this waits while holding `{name}`, which the other side needs to end the wait",
                    "release the lock before waiting",
                    [(need, "the other side needs the lock here")],
                    doubts=workers.doubts_of_meeting(need, op),
                    trace=[(op, f"{{who}} holds `{name}`, and waits"), (need, f"{{who}} waits for `{name}`")],
                )
