from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import wakeups
from qlint.model.doubts import Doubt, doubt
from qlint.model.events import Op
from qlint.model.model import Model
from qlint.model.queues import blocks, patience
from qlint.model.values import objects
from qlint.rules import Hazard, rule
from qlint.rules._steps import waits

_STALE = "the state is tested only before this wait, and another thread can change it before this one resumes"
_UNTESTED = "nothing is tested under the lock before this wait, so a notify that comes first is lost"


@rule("QL602", "wait-outside-loop")
def check(model: Model) -> Iterator[Hazard]:
    """Being woken does not mean that the awaited state holds, and a notify before the wait is lost."""
    for wait in model.ops:
        conditions = objects(wait.targets, "condition") if wait.method == "wait" and wait.locks else []
        if conditions and (lost := wakeups.lost_stop(model, wait, conditions[0])):
            yield _missed_stop(wait, lost)
            continue
        if not conditions or patience(wait) == "maybe":
            continue
        if not wakeups.is_tested_again(wait):
            take = wakeups.take_after(wait)
        elif not (take := wakeups.stale_take(model, wait, conditions[0])):
            continue
        test = wakeups.test_before(wait)
        is_nap = not blocks(wait)
        leaves_loop_to_caller = wait.actor.is_outside and not test and not wait.own_loops
        if not take and (is_nap or leaves_loop_to_caller):
            continue
        yield Hazard(
            wait,
            _STALE if test else _UNTESTED,
            "wait in a loop: `while not ready: condition.wait()`",
            [(take, "this relies on it")],
            doubts=wakeups.doubts(wait, conditions[0]),
            for_fix=test,
            trace=[
                (test, "{who} finds that it has to wait"),
                (
                    wait,
                    "{who} is woken after another has acted"
                    if test
                    else "{who} begins to wait after the notify, and misses it",
                ),
                (take, "{who} relies on what is no longer so"),
            ],
        )


def _missed_stop(wait: Op, lost: wakeups.LostStop) -> Hazard:
    return Hazard(
        wait,
        "the stop flag is not tested under the lock before this wait, so a notify that comes first is lost",
        "test the flag under the lock too: `while not ready and not stopping: condition.wait()`",
        [(lost.test, "it is tested here"), (lost.flag, "it is set here"), (lost.notify, "the notify")],
        doubts=doubt(Doubt.TIMING),
        trace=[
            (lost.test, "{who} finds the flag unset"),
            (lost.notify, "{who} sets the flag and notifies, while nobody is waiting"),
            waits(wait),
        ],
    )
