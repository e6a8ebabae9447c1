"""The one place that turns evidence and gaps into a level, and into a fix's safety."""

from __future__ import annotations

from collections.abc import Iterable

from qlint.findings import LEVELS, Level
from qlint.model.doubts import Absence, Doubt
from qlint.model.gaps import Cause, Gap

_CEILINGS: dict[Doubt, Level] = {**dict.fromkeys(Doubt, "warning"), Doubt.HARM: "note"}


def grade(doubts: Iterable[Doubt], absences: Iterable[Absence]) -> Level | None:
    """None where a gap is likely to hide the very call that is said to be missing."""
    ceilings: list[Level] = ["error", *(_CEILINGS[doubt] for doubt in doubts)]
    for claim in absences:
        for gap in claim.queue.gaps_hiding(*claim.methods):
            if claim.is_total or _is_likely(gap):
                return None
            if gap.cause is not Cause.PUBLIC:
                ceilings.append("warning")
    return min(ceilings, key=LEVELS.index)


def _is_likely(gap: Gap) -> bool:
    """Many things have `get()`, `put()` and `join()`, but only a queue has `task_done()`."""
    if gap.cause in (Cause.UNRESOLVED, Cause.RECURSION, Cause.REPEAT):
        return gap.method == "task_done"
    return gap.cause in (Cause.DYNAMIC, Cause.BUDGET)


def is_safe_to_fix(is_safe_as_read: bool, gaps: Iterable[Gap]) -> bool:
    """Unread code may rely on the very thing that a fix changes."""
    return is_safe_as_read and not any(gaps)
