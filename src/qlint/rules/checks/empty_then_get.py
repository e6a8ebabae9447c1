from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import checks, stopping
from qlint.model.queues import Queue, blocks
from qlint.rules import Hazard, queue_rule, safe_pattern
from qlint.rules.checks._related import parties, steps

_CURE = "drop the check: call `get_nowait()` and handle `Empty`"


@queue_rule("QL101", "empty-then-get")
def check(queue: Queue) -> Iterator[Hazard]:
    """Another consumer can take the item between the check and the get."""
    for race in checks.races(queue, "get"):
        outcome = "waits for ever" if blocks(race.act) else "raises Empty"
        taker = "another consumer can" if race.rival else "a consumer in other code may"
        yield Hazard(
            race.probe,
            f"{taker} take the last item from {queue} after this check, and the get then {outcome}",
            _CURE,
            parties(race, "consumer"),
            doubts=race.doubts | stopping.doubts_of_blocking(queue, race.act, race.rival),
            causes=[race.probe, race.act],
            for_fix=(queue, race),
            trace=steps(race, "an item", "takes it", outcome),
        )
    for probe, why in checks.guarding_checks(queue):
        yield safe_pattern(probe, f"this check of {queue} decides a get", _CURE, why)
