from __future__ import annotations

from collections.abc import Iterator

from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import named
from qlint.waits import locking


@rule("QL605", "blocking-under-lock")
def check(model: Model) -> Iterator[Hazard]:
    """The other side cannot end the wait while it is itself waiting for the lock."""
    for op, lock, need in locking.under_locks(model):
        name = named(lock, "a lock")
        yield Hazard(
            op,
            f"this waits while holding {name}, which the other side needs to end the wait",
            "release the lock before waiting",
            [(need, "the other side needs the lock here")],
            doubts=locking.doubts(op, lock, need),
            trace=[(op, f"{{who}} holds {name}, and waits"), (need, f"{{who}} waits for {name}")],
        )
