"""Errors that come between an item's `get` and its `task_done`."""

from __future__ import annotations

from typing import NamedTuple

from qlint import library
from qlint.facts.acks import batch_loops, is_acknowledged, journey, own_acks
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Danger, Event, Op, Risk
from qlint.model.graph import events_in
from qlint.model.handlers import is_caught
from qlint.model.paths import Failure, Step, follow, repeats_in
from qlint.model.queues import Queue


class Skip(NamedTuple):
    get: Op
    ack: Op
    failure: Failure
    is_fatal: bool  # the consumer dies of it

    @property
    def doubts(self) -> Doubts:
        """None if it is the work itself that credibly raises, with no handler that was written for it."""
        place = self.failure.event.place
        if self.failure.danger < CREDIBLE:
            return doubt(Doubt.STAND_IN if self.failure.danger is Danger.STAND_IN else Doubt.ERROR)
        # It takes a second error, in the handler, or the error goes to a caller who can put things right.
        if place.frame.namespace.is_packaged and (place.caught or (self.is_fatal and place.actor.is_outside)):
            return doubt(Doubt.FAILURE) | doubt(Doubt.RECORD)
        is_handled = place.is_in_handler_or_finally or place.is_guarded
        return doubt(Doubt.FAILURE, unless=not is_handled and not place.frame.namespace.is_packaged)


def skips(queue: Queue, get: Op) -> list[Skip]:
    """Errors between `get` and `task_done` that leave the item unacknowledged, worst first."""
    if not own_acks(queue, get) or get.is_detached:
        return []
    throws = queue.model.dangers.at_least(Danger.STAND_IN)
    steps = journey(queue, get, throws=throws)
    found: list[Skip] = []
    # Where there is a `finally`, the work is in its `try`, and a `print` elsewhere is only a `print`.
    has_real_work = any(ack.place.is_cleanup for ack in own_acks(queue, get)) or any(
        step.failure and step.failure.danger > Danger.STAND_IN for step in steps
    )
    handling = events_in(get.own_loops[-1]) if get.own_loops else ()
    has_real_work |= not batch_loops(queue, get) and any(
        isinstance(e, Risk) and e.is_append for e in handling
    )
    made_good = {
        step.failure
        for step in steps
        if step.failure and is_acknowledged(queue, step)
        if is_caught(step.failure.event, step.failure.exception)
    }
    tried: set[object] = set()
    # Only the most credible error is cited for each `task_done`, and every search costs a walk.
    uncited = {batch_loops(queue, get).get(s.event, s.event) for s in steps if is_acknowledged(queue, s)}
    for step in sorted(steps, key=_least_credible_last):
        failure = step.failure
        if not failure or is_acknowledged(queue, step) or failure.is_signal:
            continue
        if step.thrown and step.thrown[0] in library.QUEUE_ERRORS:
            continue  # that error was handled, and the worker dies of a later one
        if failure in made_good and failure.event.place.frame.namespace.is_packaged:
            continue
        if failure.danger is Danger.STAND_IN and (
            has_real_work or failure.event.place.caught or _is_collecting(queue, get, failure.event)
        ):
            continue
        if (failure, step.is_death) in tried:
            continue
        if found and all(ack.seq < failure.event.seq for ack in uncited):
            continue
        tried.add((failure, step.is_death))
        if ack := _skipped_ack(queue, get, failure, steps):
            found.append(Skip(get, ack, failure, step.is_death))
            uncited.discard(ack)
    # The last item's own `task_done` is mended along with the others'.
    usual = [skip for skip in found if get.own_loops and repeats_in(skip.ack, get.own_loops[-1])]
    if usual and usual[0].failure.danger >= CREDIBLE:
        found = usual
    return list({skip.ack: skip for skip in reversed(found)}.values())[::-1]


def _least_credible_last(step: Step) -> tuple[int, ...]:
    failure = step.failure
    return (failure.danger < CREDIBLE, bool(failure.event.place.caught), -failure.danger) if failure else ()


def _is_collecting(queue: Queue, get: Op, event: Event) -> bool:
    """Adding an item to its batch is not yet work on it."""
    return bool(batch_loops(queue, get)) and isinstance(event, Risk) and event.is_append


def _skipped_ack(queue: Queue, get: Op, failure: Failure, steps: list[Step]) -> Op | None:
    """The `task_done` that would have come next, had nothing been raised."""
    batches, raiser = batch_loops(queue, get), failure.event

    def ends(event: Event) -> bool:
        return event in batches or queue.does(event, "task_done") or (event is get and not batches)

    for step in follow(raiser, ends) if raiser.next else steps:
        ack = batches.get(step.event, step.event)
        is_later = ack.seq > raiser.seq and ack.statement is not raiser.statement
        if isinstance(ack, Op) and is_later and is_acknowledged(queue, step):
            return ack
    return None
