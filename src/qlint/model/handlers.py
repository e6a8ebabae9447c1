"""Which `except` clauses lie above an event, and what they catch."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.library import ANY_ERROR, MISSING_ERRORS, QUEUE_ERRORS, SIGNALS, Lineage
from qlint.model.events import (
    Detour,
    Dispatch,
    End,
    Event,
)

_TIMEOUTS = frozenset({"TimeoutError", "socket.timeout", "subprocess.TimeoutExpired"})
_OTHER_ERRORS = QUEUE_ERRORS | MISSING_ERRORS  # these are known by their whole names


def catches(names: Lineage, thrown: Lineage) -> bool:
    # By the last part of the name, since `Empty` reaches people through many compatibility modules.
    raised = {name.rpartition(".")[2] for name in thrown}
    if thrown[0] in QUEUE_ERRORS:
        names = tuple(name for name in names if name in thrown or name not in _OTHER_ERRORS)
    last_parts = [name.rpartition(".")[2] for name in names]
    return any(name in raised or _may_be_any_class(name) for name in last_parts)


def _may_be_any_class(name: str) -> bool:
    """A variable, as opposed to a class. `socket` and others have two classes that are named like one."""
    return not name.lstrip("_")[:1].isupper() and name not in ("error", "timeout")


def handlers_above(event: Event) -> Iterator[Lineage]:
    return (names for attempt in attempts_above(event) for names, _ in attempt.handlers)


def attempts_above(event: Event) -> Iterator[Dispatch]:
    """The `try` statements that its errors come to, the nearest first."""
    return (stop for stop in _way_of_errors(event) if isinstance(stop, Dispatch))


def has_cleanup(event: Event) -> bool:
    return any(isinstance(stop, Detour) for stop in _way_of_errors(event))


def _way_of_errors(event: Event) -> Iterator[Event]:
    stop = event.place.on_error
    while not isinstance(stop, End):
        yield stop
        stop = stop.place.on_error


def is_caught(event: Event, exception: Lineage) -> bool:
    return any(catches(names, exception) for names in handlers_above(event))


def is_guarded(event: Event) -> bool:
    """Whether a handler was written for its errors. One for a timeout expects a delay, and no failure."""
    if not event.place.is_guarded:
        return False
    named = {name for names in handlers_above(event) for name in names} - SIGNALS - set(ANY_ERROR)
    return not named or not named <= _TIMEOUTS
