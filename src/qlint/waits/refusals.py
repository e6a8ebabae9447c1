"""A flag that turns new callers away, and with them all who could have woken those that wait already."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qlint.facts import checks, flags, looping, workers
from qlint.model.conditions import Judge, Known
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Danger, Event, Op, Risk
from qlint.model.graph import events_between, guards
from qlint.model.model import Model
from qlint.model.order import precedes, share_a_lock, share_a_loop
from qlint.model.queues import Queue, blocks
from qlint.model.values import Obj, objects
from qlint.waits import table
from qlint.waits.answers import WAKING
from qlint.waits.table import Kind


class Refusal(NamedTuple):
    wait: Op
    closing: Event
    release: Event
    queue: Queue | None

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=self.queue)


def shut_in(model: Model) -> Iterator[Refusal]:
    settings = _final_settings(model)
    for wait, releases, queue in _waits(model) if settings else ():
        if workers.is_cancelled(wait.actor) or workers.is_left_behind(wait.actor) or not releases:
            continue
        for closing, flag, known in settings:
            is_rival = flag in flags.tested_by(wait.actor) and closing.actor is not wait.actor
            is_rival = is_rival and not any(_is_part_of(release, closing) for release in releases)
            is_rival = is_rival and not (queue and share_a_lock(wait, closing))
            is_missed = is_rival and not precedes(wait, closing) and _is_asked_only_before(wait, known)
            is_shut_in = is_missed and all(_refusing_test(release, known) for release in releases)
            if is_shut_in and not _may_do_more(closing):
                yield Refusal(wait, closing, releases[0], queue)
                break


def _waits(model: Model) -> Iterator[tuple[Op, Sequence[Event], Queue | None]]:
    """A consumer's loop over a flag is another rule's matter, and a checked `get` does not wait."""
    for op, _, on, releases, queue in table.of_kind(model, Kind.ITEM, Kind.ANSWER):
        is_apart = queue and (looping.is_repeated(queue, op) or checks.checks_of(queue, op))
        if isinstance(on, Obj) and not on.escaped and not is_apart:
            # Another caller of the same code may give back what it has taken.
            own = queue.calls_by(op.actor, "put") if queue and op.actor.is_outside else ()
            yield op, [*releases, *own], queue
    for op in model.ops:
        conditions = objects(op.targets, "condition") if op.method == "wait" else []
        if len(conditions) == 1 and not conditions[0].escaped and blocks(op):
            notifies = table.calls_on(model, conditions[0], "notify", "notify_all")
            yield op, [notify for notify in notifies if conditions[0] in notify.targets], None


def _is_part_of(release: Event, closing: Event) -> bool:
    return closing.place.frame in release.place.frame.stack() or (
        release.actor is closing.actor and release.seq > closing.seq
    )


def _final_settings(model: Model) -> list[flags.Setting]:
    """As opposed to a pause, after which the others come back."""
    settings = flags.settings(model)
    latest = {setting.flag: setting.known for setting in settings}
    reset = {setting.flag for setting in settings if setting.known != latest[setting.flag]}
    return [setting for setting in settings if setting.flag not in reset]


def _may_do_more(closing: Event) -> bool:
    """Whether its actor goes on to unread code, or to unknown futures, and so may wake the waiters."""
    later = events_between(closing.actor, closing.seq, closing.actor.exit.seq)
    own = (event for event in later if closing.place.frame in event.place.frame.stack())
    return any(
        (isinstance(event, Risk) and event.danger is Danger.CALL)
        or (isinstance(event, Op) and event.method in WAKING and not objects(event.targets))
        for event in own
    )


def _is_asked_only_before(wait: Op, known: Known) -> bool:
    """In its own round of the loop, the waiter would only be short of a notify."""
    test = _refusing_test(wait, known)
    return test is not None and (bool(wait.queues) or not share_a_loop(test.own_loops, wait.own_loops[-1:]))


def _refusing_test(event: Event, known: Known) -> Event | None:
    about_it = (test for test in guards(event) if any(flag in flags.subjects(test) for flag, _ in known))
    return next((test for test in about_it if Judge(known).truth(test.test) is (not test.holds)), None)
