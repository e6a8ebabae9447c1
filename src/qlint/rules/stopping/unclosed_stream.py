from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import nobody_else
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import named, waits
from qlint.waits import streams


@queue_rule("QL309", "unclosed-stream")
def check(queue: Queue) -> Iterator[Hazard]:
    """A stream ends only when its sending end and every clone of that are closed."""
    for found in streams.open_ends(queue):
        end, get, close, is_skipped = found
        name = named(end, "this sending end")
        when = "is closed only after its reader is done" if close else "is never closed"
        when = "stays open if its task returns early" if is_skipped else when
        yield Hazard(
            end.made,
            f"{name} {when}, so the loop that reads the stream never ends",
            "close it with `async with` as soon as it has sent its items, or made its clones",
            [(get, "the reader waits here"), (close, "it is closed here")],
            doubts=found.doubts,
            absences=[nobody_else(queue, "close")],
            causes=[get],
            trace=[(end.made, f"{{who}} opens {name}"), waits(get)],
        )
