"""Cycles through a semaphore: whoever holds a slot needs a second one, or waits for someone who does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.model.conditions import VALUE
from qlint.model.counts import ONE, at_once, number_of
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op
from qlint.model.graph import dominators
from qlint.model.model import Model
from qlint.model.paths import reaches, step_at
from qlint.model.values import TRUE, Obj
from qlint.waits import table
from qlint.waits.table import Kind


class Shortage(NamedTuple):
    outer: Op
    inner: Op
    semaphore: Obj
    doubts: Doubts


def shortages(model: Model) -> Iterator[Shortage]:
    for inner, _, semaphore, _, _ in table.of_kind(model, Kind.LOAN):
        if not isinstance(semaphore, Obj) or semaphore.kind != "semaphore" or semaphore.is_listed:
            continue
        for wait in (inner, *_waits_of_starter(model, inner)):
            outer = _holder(model, semaphore, wait)
            if (
                outer
                and not table.is_a_signal(model, semaphore)
                and (found := _shortage(outer, inner, semaphore))
            ):
                yield found


def _waits_of_starter(model: Model, need: Op) -> list[Op]:
    """Where whoever has started the worker waits for it with no timeout."""
    worker = need.actor
    own = [wait for wait in worker.waits if worker.start and wait.actor is worker.start.actor]
    return [wait.op for wait in table.of_kind(model, Kind.END) if wait.op in own][:1] if own else []


def _holder(model: Model, semaphore: Obj, wait: Op) -> Op | None:
    """Where the actor took a slot that it still has at `wait`, and gives back afterwards."""
    returns = [op for op in table.calls_on(model, semaphore, "release") if op.actor is wait.actor]
    if not any(op.seq > wait.seq for op in returns):
        return None
    takings = set(table.calls_on(model, semaphore, "acquire"))
    outer = next((op for op in dominators(wait) if isinstance(op, Op) and op in takings), None)
    if not outer or any(outer.seq < op.seq < wait.seq for op in returns):
        return None
    granted = step_at(outer, {(outer.result, VALUE): TRUE})
    return outer if reaches(granted, wait) else None


def _shortage(outer: Op, inner: Op, semaphore: Obj) -> Shortage | None:
    """None where the holders cannot take every slot."""
    given = semaphore.arguments.get(0, "value")
    slots, holders = number_of(given) if given else ONE, at_once(outer.actor, semaphore)
    is_recursive = inner.node is outer.node
    is_full = is_recursive or (holders + ONE).exceeds(slots)
    is_at_will = outer.actor.origin.is_outside and outer.actor.origin is not semaphore.made.actor
    if is_full is False and not is_at_will:
        return None
    doubts = doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=is_full is not False)
    return Shortage(outer, inner, semaphore, doubts)
