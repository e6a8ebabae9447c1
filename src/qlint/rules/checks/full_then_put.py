from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import checks
from qlint.model.queues import Queue, blocks
from qlint.rules import Hazard, queue_rule
from qlint.rules.checks._related import parties, steps


@queue_rule("QL102", "full-then-put")
def check(queue: Queue) -> Iterator[Hazard]:
    """Another producer can fill the last slot between the check and the put."""
    if queue.is_unbounded:
        return
    for race in checks.races(queue, "put"):
        outcome = "blocks" if blocks(race.act) else "raises Full"
        filler = "another producer can" if race.rival else "a producer in other code may"
        yield Hazard(
            race.probe,
            f"{filler} fill {queue} after this check, and the put then {outcome}",
            "drop the check: call `put_nowait()` and handle `Full`",
            parties(race, "producer"),
            doubts=race.doubts,
            causes=[race.probe, race.act],
            trace=steps(race, "room", "takes it up", outcome),
        )
