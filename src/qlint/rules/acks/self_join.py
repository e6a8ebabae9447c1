from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import own_object
from qlint.model.doubts import Doubt, doubt
from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import way_in
from qlint.waits import self_waits


@rule("QL207", "self-join")
def check(model: Model) -> Iterator[Hazard]:
    """A worker cannot end while it waits, so it cannot wait for its own end."""
    for wait in self_waits.self_joins(model):
        worker = wait.actor
        what, current = (
            ("task", "asyncio.current_task()")
            if worker.kind == "task"
            else ("thread", "threading.current_thread()")
        )
        is_plain = own_object.is_never_left(wait) and not self_waits.may_pick_others(wait)
        yield Hazard(
            wait,
            f"the {what} can come to this wait for its own end, which never succeeds",
            f"skip the wait when `{current}` is the one that it is for",
            [(worker.start, "it starts here"), (way_in(wait), "it gets here through this call")],
            doubts=doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=is_plain),
            trace=[(way_in(wait), "{who} makes this call"), (wait, "{who} waits for its own end")],
        )
    for wait in self_waits.waits_for_own_loop(model):
        yield Hazard(
            wait,
            "this blocks the event loop until that same loop has run the coroutine",
            "`await` the coroutine when the call is made on the loop's own thread",
            [(way_in(wait), "the loop gets here through this call")],
            doubts=doubt(Doubt.CALLER, unless=wait.actor.origin.kind == "main"),
            trace=[(wait, "{who} hands the coroutine to its own loop, and blocks that loop for ever")],
        )
