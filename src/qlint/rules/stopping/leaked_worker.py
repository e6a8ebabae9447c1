from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import nobody_else
from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.waits import abandonment


@rule("QL306", "leaked-worker")
def check(model: Model) -> Iterator[Hazard]:
    """A producer in an untimed `put` cannot notice that its reader has gone."""
    for put, queue, left_at, doubts in abandonment.leaked_producers(model):
        yield Hazard(
            put,
            f"if the reader stops early, the producer waits in this put on {queue} for ever",
            "set a stop flag in a `finally:` round the reader's loop, and put with a timeout that checks it",
            [(left_at, "the reader can leave here"), (put.actor.start, "the producer starts here")],
            doubts=doubts,
            absences=[nobody_else(queue, "get")],
            causes=[put],
            trace=[(left_at, "{who} stops reading"), (put, "{who} fills the queue, and waits for ever")],
            bug=[left_at],
            queue=queue,
        )
