"""The one place that turns evidence and gaps into a level, and into a fix's safety.

A program is judged on its harm, and a pasted fragment on its pattern.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from enum import Enum

from qlint.findings import LEVELS, Level
from qlint.model.doubts import Absence, Doubt
from qlint.model.gaps import Cause, Gap


class Setting(Enum):
    FRAGMENT = "a headline pattern in code whose other half is plainly missing"
    SCRIPT = "code in no package"
    PACKAGE = "other code in a package, whose callers and settings were not all read"
    WRONG_CALL = "a call in a package that is wrong whoever makes it"
    TEST = "a hang or a race in test code"
    TEST_DATA = "anything else in test code"


# With one of these the harm is not shown. Any other doubt is unlikely to undo it.
_NO_HARM = frozenset({Doubt.HARM, Doubt.WAITER, Doubt.RIVAL, Doubt.ERROR, Doubt.RATE})
_NO_HARM_IN_PACKAGES = _NO_HARM | {Doubt.STAND_IN, Doubt.RECORD, Doubt.UNUSED}
# These say that the code does no harm as it stands. The rest only leave the harm unproved.
_HARMLESS = frozenset({Doubt.HARM, Doubt.WAITER, Doubt.RIVAL, Doubt.UNUSED})
_MAKE_A_NOTE = {
    Setting.FRAGMENT: frozenset({Doubt.HARM}),
    Setting.SCRIPT: _NO_HARM,
    Setting.PACKAGE: _NO_HARM_IN_PACKAGES,
    Setting.WRONG_CALL: _NO_HARM_IN_PACKAGES,
    Setting.TEST: frozenset(Doubt),
    Setting.TEST_DATA: frozenset(Doubt),
}


def grade(
    doubts: Collection[Doubt], absences: Iterable[Absence], setting: Setting = Setting.SCRIPT
) -> Level | None:
    """None where the code is safe, or a gap is likely to hide the very call that is said to be missing."""
    if Doubt.SAFE in doubts:
        return None
    ceilings: list[Level] = [
        "note" if _reasons_for_note(doubts, setting) or setting is Setting.TEST_DATA else "error"
    ]
    if set(doubts) - {Doubt.RECORD} or setting is Setting.PACKAGE:
        ceilings.append("warning")
    for claim in absences:
        for gap in claim.queue.gaps_hiding(*claim.methods):
            if _is_likely(gap) or claim.is_total:
                return None
            if gap.cause is not Cause.PUBLIC:
                is_unresolved_in_package = setting is Setting.PACKAGE and gap.cause is Cause.UNRESOLVED
                ceilings.append("note" if setting is Setting.TEST or is_unresolved_in_package else "warning")
    return min(ceilings, key=LEVELS.index)


def why_only_a_note(doubts: Collection[Doubt], setting: Setting) -> str:
    if setting in (Setting.TEST, Setting.TEST_DATA):
        return "harmless today: it is test code"
    for reason in _reasons_for_note(doubts, setting):
        return f"{'harmless today' if reason in _HARMLESS else 'harm not proved'}: {reason.value}"
    return ""


def _reasons_for_note(doubts: Collection[Doubt], setting: Setting) -> list[Doubt]:
    return [doubt for doubt in Doubt if doubt in doubts and doubt in _MAKE_A_NOTE[setting]]


def _is_likely(gap: Gap) -> bool:
    """Many things have `get()`, `put()` and `join()`, but only a queue has `task_done()`."""
    if gap.cause in (Cause.UNRESOLVED, Cause.RECURSION, Cause.REPEAT):
        return gap.method == "task_done"
    return gap.cause in (Cause.DYNAMIC, Cause.BUDGET)


def is_safe_to_fix(is_safe_as_read: bool, gaps: Iterable[Gap]) -> bool:
    """Unread code may rely on the very thing that a fix changes."""
    return is_safe_as_read and not any(gaps)
