"""Answers that do not wake their waiter, since they come from outside its event loop."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import event_loops
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op
from qlint.model.locks import is_for_tasks
from qlint.model.model import Model
from qlint.model.values import Obj
from qlint.waits import table
from qlint.waits.table import Kind


class Unheard(NamedTuple):
    answer: Op
    waiter: Op
    slot: Obj  # the event or future
    doubts: Doubts


def from_other_threads(model: Model) -> Iterator[Unheard]:
    for waiter, _, slot, answers, _ in table.of_kind(model, Kind.ANSWER):
        if not (
            isinstance(slot, Obj) and is_for_tasks(slot) and waiter.is_awaited and waiter.place.event_loop
        ):
            continue
        for answer in answers:
            if (
                isinstance(answer, Op)
                and _may_be_foreign(model, answer, slot)
                and event_loops.unwoken_among([waiter], answer)
            ):
                is_felt = not _ends_on_the_loop(answer) or event_loops.goes_on(model, answer)
                doubts = doubt(Doubt.RECORD) | doubt(Doubt.HARM, unless=is_felt)
                yield Unheard(answer, waiter, slot, doubts | event_loops.doubts_of_thread(model, answer))


def _may_be_foreign(model: Model, answer: Op, slot: Obj) -> bool:
    """Not where its own thread is the one that waits, or that has made the event or future."""
    own = (op for op in table.calls_on(model, slot, "wait", "result") if op.actor is answer.actor)
    is_at_home = slot.made.actor is answer.actor or any(own)
    return answer.method != "cancel" and (answer.place.is_offloaded or not is_at_home)


def _ends_on_the_loop(answer: Op) -> bool:
    """The end of a job that the loop has given to a thread wakes that loop."""
    job = answer.actor
    is_a_job = job.handle and job.handle.kind == "future" and job.start and job.start.place.event_loop
    return answer.place.is_offloaded or bool(is_a_job)
