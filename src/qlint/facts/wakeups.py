"""What is tested around a `Condition.wait()`, and what relies on it."""

from __future__ import annotations

from itertools import chain
from typing import NamedTuple

from qlint import library
from qlint.facts import flags, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Assume, Change, Danger, End, Event, Op, Risk
from qlint.model.graph import events_between, events_in, guards
from qlint.model.handlers import is_caught
from qlint.model.model import Model
from qlint.model.order import share_a_lock
from qlint.model.paths import follow
from qlint.model.queues import blocks
from qlint.model.resolve import ingredients, resolve
from qlint.model.values import CONTAINERS, Obj, objects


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
    if (wait.is_awaited or wait.is_handed_on) and wait.own_loops and not wait.own_loops[-1].is_for:
        around = (event for event in events_in(wait.own_loops[-1]) if event.place.frame is wait.place.frame)
        if any(
            isinstance(event, Assume) or event.place.on_error is not wait.place.on_error for event in around
        ):
            return True
    if not wait.own_loops or not any(map(is_test, events_in(wait.own_loops[-1]))):
        return False
    return share_a_lock(wait.own_loops[-1].head, wait) or not _next_changes(wait)


def _tests_or_acts(event: Event) -> bool:
    return isinstance(event, Assume | Change) or (isinstance(event, Risk) and event.danger >= Danger.CALL)


def test_before(wait: Op) -> Assume | None:
    """The nearest test under the same lock that leads to the wait."""
    # After `if a or b:` no one test is on every way to it.
    is_either = len(wait.previous) > 1 and all(isinstance(event, Assume) for event in wait.previous)
    tests = chain(guards(wait), wait.previous if is_either else ())
    return next((test for test in tests if isinstance(test, Assume) and share_a_lock(test, wait)), None)


def stale_take(model: Model, wait: Op, condition: Obj) -> Change | None:
    """A removal from the awaited container, where only other things are tested after waking.

    It takes a rival, who can empty the container between the notify and the waking.
    """
    tests = (guard for guard in guards(wait) if share_a_lock(guard, wait))
    awaited = {made for test in tests for made in _containers_in(test)}

    loop = wait.own_loops[-1] if wait.own_loops else None
    if loop and not awaited.isdisjoint(ingredients(loop.test)):
        return None

    def is_take(event: Event) -> bool:
        return (
            isinstance(event, Change)
            and event.how in ("pop", "popleft", "popitem")
            and not awaited.isdisjoint(event.target)
        )

    def ends(event: Event) -> bool:
        is_test = isinstance(event, Assume) and not awaited.isdisjoint(_containers_in(event))
        return is_test or is_take(event) or event is wait or not share_a_lock(event, wait)

    for take in (step.event for step in follow(wait, ends)) if awaited and blocks(wait) else ():
        if not isinstance(take, Change) or not is_take(take) or not share_a_lock(take, wait):
            continue
        if take.seq < wait.seq:
            continue  # the first round comes to it with no waking
        is_contested = workers.is_crowd(wait.actor, condition) or _has_rival(model, wait, take)
        if is_contested and not is_caught(take, library.lineage("IndexError")):
            return take
    return None


def _has_rival(model: Model, wait: Op, take: Change) -> bool:
    """Whoever also sets a flag that the waiter tests on waking has told it so."""
    tested = {subject for test in guards(take) if test.seq > wait.seq for subject in flags.subjects(test)}
    tellers = {event.actor for event in model.flag_changes if not tested.isdisjoint(flags.set_by(event))}
    return any(
        other.how in library.REMOVING_METHODS
        and other.node is not take.node
        and other.actor not in (wait.actor, *tellers)
        for other in model.changes_to(*take.target)
    )


def _containers_in(test: Assume) -> list[Obj]:
    return objects(resolve(tuple(ingredients(test.test)), items=False, imports=False), *CONTAINERS)


def take_after(wait: Op) -> Change | None:
    """A removal from a container that trusts the wake-up to mean that something is there."""
    return next((change for change in _next_changes(wait) if change.how in library.REMOVING_METHODS), None)


def _next_changes(wait: Op) -> list[Change]:
    """The first changes that follow the wait before the lock is let go. A `finally` only tidies up."""

    def ends(event: Event) -> bool:
        is_change = isinstance(event, Change) and not (event.place.is_cleanup and not wait.place.is_cleanup)
        return is_change or not share_a_lock(event, wait) or event is wait

    steps = follow(wait, ends)
    return [step.event for step in steps if isinstance(step.event, Change) and share_a_lock(step.event, wait)]


class LostStop(NamedTuple):
    test: Assume  # of the flag, outside the lock
    flag: Event
    notify: Op


def lost_stop(model: Model, wait: Op, condition: Obj) -> LostStop | None:
    """A stop flag that is set, and announced, between a thread's test of it and its wait."""
    if not blocks(wait) or wait.is_awaited or not wait.own_loops or not wait.actor.is_spawned:
        return None
    tests = [guard for guard in guards(wait) if guard.seq > wait.own_loops[0].head.seq]
    locked = {subject for test in tests if share_a_lock(test, wait) for subject in flags.subjects(test)}
    unlocked = {subject: test for test in tests for subject in flags.subjects(test) if subject not in locked}
    for setting in model.flag_changes:
        test = next((unlocked[flag] for flag in flags.set_by(setting) if flag in unlocked), None)
        if test and setting.actor is not wait.actor and (notify := _bare_notify(setting, wait, condition)):
            return LostStop(test, setting, notify)
    return None


def _bare_notify(setting: Event, wait: Op, condition: Obj) -> Op | None:
    """One that follows the flag, with no other change that the waiter could see, and then joins it."""
    later = (op for op in setting.actor.ops if op.seq > setting.seq and condition in op.targets)
    notify = next((op for op in later if op.method.startswith("notify")), None)
    if not notify or notify.own_loops != setting.own_loops:
        return None
    between = events_between(setting.actor, setting.seq + 1, notify.seq)
    if any(isinstance(event, Change) and share_a_lock(event, notify) for event in between):
        return None
    is_joined = any(
        join.actor is notify.actor and join.seq > notify.seq and blocks(join) for join in wait.actor.waits
    )
    return notify if is_joined or workers.holds_up_exit(wait.actor) else None


def doubts(wait: Op, condition: Obj) -> Doubts:
    """It is plainest where the waiter goes on to take something, and is sure that it is there."""
    take = take_after(wait)
    expects_nothing = (
        take is not None and take.place.is_guarded and is_caught(take, library.lineage("IndexError"))
    )
    # A task that only returns has seen the state hold, if only for a moment, as `asyncio.Queue.join()` does.
    is_last = wait.is_awaited and all(isinstance(step.event, End) for step in follow(wait, _tests_or_acts))
    is_taken = take is not None and take.how != "remove"
    is_plain = blocks(wait) and not (is_last or expects_nothing) and (is_taken or _is_for_a_rival(wait))
    is_contested = take and workers.is_crowd(wait.actor, condition)
    return doubt(Doubt.TIMING, unless=is_contested) | doubt(Doubt.RECORD, unless=is_plain)


def _is_for_a_rival(wait: Op) -> bool:
    """Whether it then changes the state under the lock, as another waiter may have done first."""
    is_polling = any(not loop.is_for and loop.head.place.frame is wait.place.frame for loop in wait.own_loops)
    return not is_polling and bool(_next_changes(wait))
