"""What is tested around a `Condition.wait()`, and what relies on it."""

from __future__ import annotations

from qlint import library
from qlint.facts import flags, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Assume, Change, Danger, Event, Op, Risk
from qlint.model.order import share_a_lock
from qlint.model.paths import events_in, follow, guards
from qlint.model.queues import blocks
from qlint.model.values import Obj


def is_tested_again(wait: Op) -> bool:
    """Whether the state is looked at under the lock after waking, before anything is done with it."""

    before = test_before(wait)
    awaited = set(flags.subjects(before)) if before and before.place.frame is wait.place.frame else None

    def is_test(event: Event) -> bool:
        if not isinstance(event, Assume) or not share_a_lock(event, wait):
            return False
        # A caller that holds the lock tests things of its own.
        is_elsewhere = awaited and wait.place.frame not in event.place.frame.stack()
        return not is_elsewhere or any(subject in (awaited or ()) for subject in flags.subjects(event))

    if any(is_test(step.event) for step in follow(wait, _tests_or_acts)):
        return True
    # On an event loop, nothing comes between a loop's test and its wait.
    if wait.is_awaited and wait.own_loops and not wait.own_loops[-1].is_for:
        around = (event for event in events_in(wait.own_loops[-1]) if event.place.frame is wait.place.frame)
        if any(isinstance(event, Assume) for event in around):
            return True
    if not wait.own_loops or not any(map(is_test, events_in(wait.own_loops[-1]))):
        return False
    return share_a_lock(wait.own_loops[-1].head, wait) or not _next_changes(wait)


def _tests_or_acts(event: Event) -> bool:
    return isinstance(event, Assume | Change) or (isinstance(event, Risk) and event.danger >= Danger.CALL)


def test_before(wait: Op) -> Assume | None:
    """The nearest test under the same lock that leads to the wait."""
    return next((guard for guard in guards(wait) if share_a_lock(guard, wait)), None)


def take_after(wait: Op) -> Change | None:
    """A removal from a container that trusts the wake-up to mean that something is there."""
    return next((change for change in _next_changes(wait) if change.how in library.REMOVING_METHODS), None)


def _next_changes(wait: Op) -> list[Change]:
    """The first changes that follow the wait before the lock is let go."""
    steps = follow(
        wait, lambda event: isinstance(event, Change) or not share_a_lock(event, wait) or event is wait
    )
    return [step.event for step in steps if isinstance(step.event, Change) and share_a_lock(step.event, wait)]


def doubts(wait: Op, condition: Obj) -> Doubts:
    if not blocks(wait) and wait.place.frame.namespace.is_packaged:
        return doubt(Doubt.RECORD)
    return doubt(Doubt.TIMING, unless=take_after(wait) and workers.is_crowd(wait.actor, condition))
