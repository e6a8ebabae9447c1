"""The ways in which an actor can be gone before it has released anyone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from qlint import library
from qlint.model.conditions import Known
from qlint.model.events import CREDIBLE, Danger, End, Event, Op, Risk, Yield
from qlint.model.model import Model
from qlint.model.paths import Failure, Step, Throws, follow


def errors(model: Model) -> Throws:
    """A handler for particular errors is trusted to name those that can come."""
    return model.dangers.at_least(CREDIBLE, unguarded=True)


def can_pause(event: Event) -> bool:
    """Whether a task can be left waiting at this very event."""
    function = event.place.frame.function
    is_awaited_later = isinstance(event, Risk) and function and not function.is_coroutine
    is_instant = isinstance(event, Op) and event.method == "put" and all(q.is_unbounded for q in event.queues)
    return event.suspends and not (is_awaited_later or is_instant or isinstance(event, Yield))


def cancellation(event: Event) -> Iterator[Failure]:
    """A task that is cancelled is not cancelled again while it cleans up."""
    if can_pause(event) and not event.place.is_in_handler_or_finally:
        yield Failure(event, library.CANCELLED, Danger.SUPPLIED)


def closing(event: Event) -> Iterator[Failure]:
    """A generator is closed at a `yield`: by unread code, or by a loop over it that is left early."""
    is_left = isinstance(event, Risk) and event.exception is library.CLOSED and event.danger
    if is_left or isinstance(event, Yield):
        yield Failure(event, library.CLOSED, Danger.SUPPLIED)


class Departures(NamedTuple):
    """Where the paths from some event end: at a release, or with the actor gone."""

    steps: list[Step]

    @property
    def gone(self) -> list[Step]:
        return [step for step in self.steps if isinstance(step.event, End)]

    @property
    def unmended(self) -> list[Failure]:
        """The failures after which no path comes to a release, most credible first."""
        mended = {step.failure for step in self.steps if not isinstance(step.event, End)}
        failures = dict.fromkeys(step.failure for step in self.gone)
        found = [failure for failure in failures if failure and failure not in mended]
        return sorted(found, key=lambda failure: -failure.danger)


def departures(
    start: Event, is_release: Callable[[Event], bool], throws: Throws | None, known: Known | None = None
) -> Departures:
    return Departures(follow(start, is_release, known, throws))
