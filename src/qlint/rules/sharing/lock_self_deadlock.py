from __future__ import annotations

from collections.abc import Iterator

from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import named
from qlint.waits import lock_cycles


@rule("QL607", "lock-self-deadlock")
def check(model: Model) -> Iterator[Hazard]:
    """A lock does not know that whoever asks for it is the one thread that could release it."""
    for outer, lock, inner, _ in lock_cycles.taken_twice(model):
        name = named(lock, "the lock")
        yield Hazard(
            inner,
            f"{name} is already held here, and is not reentrant, so this waits for ever",
            "release it before the call, or split off a part that expects the lock to be held",
            [
                (outer, "it is first taken here"),
                (lock_cycles.as_written(inner, outer), "this leads to the second time"),
            ],
            doubts=lock_cycles.doubts_of_twice(outer, inner),
            trace=[(outer, f"{{who}} takes {name}"), (inner, "{who} waits for it for ever")],
            bug=[outer, lock_cycles.as_written(inner, outer)],
        )
    for outer, lock, pause, rival in lock_cycles.held_across_awaits(model):
        name = named(lock, "a thread lock")
        yield Hazard(
            pause,
            f"{name} is held across this `await`, so a second task that wants it stops the loop for ever",
            "use `asyncio.Lock`, or release the lock before the `await`",
            [
                (outer, "it is taken here"),
                (rival if rival.node is not outer.node else None, "another task asks for it here"),
            ],
            doubts=lock_cycles.doubts_of_pause(outer, lock, pause),
            trace=[
                (outer, f"{{who}} takes {name}"),
                (pause, "{who} gives way to other tasks"),
                (rival, "another task blocks the loop on the lock"),
            ],
            bug=[outer],
        )
