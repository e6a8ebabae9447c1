from __future__ import annotations

from collections.abc import Iterator

from qlint.model import library
from qlint.model.counts import at_once
from qlint.model.events import Assume, Change, Danger, Event, Op, Risk
from qlint.model.order import (
    share_a_lock,
)
from qlint.model.paths import (
    events_in,
    follow,
    guards,
)
from qlint.model.queues import blocks, patience
from qlint.model.values import objects
from qlint.model.world import World
from qlint.rules import Report, rule


@rule("QL602", "wait-outside-loop")
def check(world: World) -> Iterator[Report]:
    """Being woken does not mean that the awaited state holds, and a notify before the wait is lost."""
    for wait in world.ops:
        conditions = objects(wait.targets, "condition") if wait.method == "wait" else []
        if not conditions or patience(wait) == "maybe" or _is_tested_again(wait):
            continue
        tested = next((guard for guard in guards(wait) if share_a_lock(guard, wait)), None)
        takes = [
            e for e in _rest_of_section(wait) if isinstance(e, Change) and e.how in library.REMOVING_METHODS
        ]
        # A timed wait is a nap, and a bare one in a function for others to call leaves the loop to them.
        if not takes and (not blocks(wait) or (wait.actor.is_outside and not tested and not wait.own_loops)):
            continue
        is_crowded = wait.actor.is_spawned and at_once(wait.actor, conditions[0]).may_be_several
        if tested:
            message = "the state is tested only before this wait, and another thread can change it before this one resumes"
        else:
            message = (
                "nothing is tested under the lock before this wait, so a notify that comes first is lost"
            )
        yield Report(
            "error" if takes and is_crowded else "warning",
            wait,
            message,
            "wait in a loop: `while not ready: condition.wait()`",
            [(takes[0] if takes else None, "this relies on it")],
            evidence=tested,
        )


def _is_tested_again(wait: Op) -> bool:
    steps = follow(
        wait, lambda e: isinstance(e, Assume | Change) or (isinstance(e, Risk) and e.danger >= Danger.CALL)
    )
    is_rechecked = any(isinstance(step.event, Assume) and share_a_lock(step.event, wait) for step in steps)
    in_loop = bool(wait.own_loops) and any(
        isinstance(event, Assume) and share_a_lock(event, wait) for event in events_in(wait.own_loops[-1])
    )
    is_under_lock = bool(wait.own_loops) and share_a_lock(wait.own_loops[-1].head, wait)
    return is_rechecked or (in_loop and (is_under_lock or not _rest_of_section(wait))) or not wait.locks


def _rest_of_section(wait: Op) -> list[Event]:
    """The first changes that follow the wait before the lock is let go."""
    steps = follow(
        wait, lambda event: isinstance(event, Change) or not share_a_lock(event, wait) or event is wait
    )
    return [step.event for step in steps if isinstance(step.event, Change) and share_a_lock(step.event, wait)]
