"""Threads and tasks that wait on a condition, and are not notified of the flag that would end their wait."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import flags, workers
from qlint.model.conditions import VALUE
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Bind, Event, Op, Risk
from qlint.model.graph import events_between
from qlint.model.model import Model
from qlint.model.order import share_a_lock
from qlint.model.paths import follow_lazily
from qlint.model.queues import blocks
from qlint.model.resolve import resolve
from qlint.model.values import Function, Obj, is_const, objects
from qlint.waits import table


class Sleeper(NamedTuple):
    wait: Op
    flag: Bind
    doubts: Doubts


def unnotified(model: Model) -> Iterator[Sleeper]:
    for wait in model.ops:
        conditions = objects(wait.targets, "condition") if wait.method == "wait" and wait.own_loops else []
        if len(conditions) != 1 or not blocks(wait) or not _is_missed(wait):
            continue
        notifies = table.calls_on(model, conditions[0], "notify", "notify_all")
        for flag in model.flag_changes if notifies and not conditions[0].escaped else ():
            if isinstance(flag, Bind) and _is_silent(flag, wait, conditions[0]) and _ends(flag, wait):
                yield Sleeper(wait, flag, doubt(Doubt.TIMING) | doubt(Doubt.RECORD))
                break


def _is_missed(wait: Op) -> bool:
    return not (workers.is_cancelled(wait.actor) or workers.is_left_behind(wait.actor))


def _is_silent(flag: Bind, wait: Op, condition: Obj) -> bool:
    """Whether another actor sets it under the condition's lock, and does nothing that may notify."""
    setter = flag.actor
    if setter is wait.actor or flag.slot not in flags.tested_by(wait.actor) or not share_a_lock(flag, wait):
        return False
    since = flag.place.frame.born
    if any(isinstance(e, Bind) and e.slot is flag.slot for e in events_between(setter, since, flag.seq)):
        return False  # it only takes back what it has set
    return not any(_may_notify(event, condition) for event in events_between(setter, since, setter.exit.seq))


def _may_notify(event: Event, condition: Obj) -> bool:
    if isinstance(event, Op):
        return event.method.startswith("notify") and (
            condition in event.targets or not objects(event.targets)
        )
    return isinstance(event, Risk) and any(isinstance(callee, Function) for callee in event.callee)


def _ends(flag: Bind, wait: Op) -> bool:
    """Whether this value alone keeps the waiter from waiting again."""
    loop = wait.own_loops[-1]
    values = resolve(flag.values, items=False)
    if not is_const(values, True, False, None):
        return False  # of many states, several may end it, and one may follow another
    steps = follow_lazily(loop.head, lambda event: event is wait, {(flag.slot, VALUE): values}, end=loop.end)
    return bool(flags.set_by(flag)) and all(step.event is not wait for step in steps)
