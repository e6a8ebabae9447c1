"""What the rules of this family point to alike."""

from __future__ import annotations

from qlint.facts.checks import Race
from qlint.model.events import Event


def parties(race: Race, role: str) -> list[tuple[Event | None, str]]:
    """The call that relies on the check, and the consumer or producer that can get in between."""
    relying = (race.act, f"the {race.act.method} that relies on it")
    if race.rival is race.act:
        return [relying, (race.act.actor.start, f"several {role}s start here")]
    return [relying, (race.rival, f"the other {role}")]


def steps(race: Race, found: str, rivalry: str, outcome: str) -> list[tuple[Event | None, str]]:
    is_twin = race.rival is not None and race.rival.actor.kind == race.act.actor.kind != "caller"
    return [
        (race.probe, f"{{who}} finds {found}"),
        (race.rival, f"{{another}} {rivalry}" if is_twin else f"{{who}} {rivalry}"),
        (race.act, f"the first one's `{race.act.spelling}()` {outcome}"),
    ]
