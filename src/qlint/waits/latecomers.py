"""A worker that answers many requests, and is ended by the answer to one that has been given up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op
from qlint.model.model import Model
from qlint.model.paths import follow, repeats_in
from qlint.model.values import objects
from qlint.waits import table


class LateAnswer(NamedTuple):
    answer: Op
    wait: Op

    @property
    def doubts(self) -> Doubts:
        return doubt(Doubt.FAILURE)


def fatal_answers(model: Model) -> Iterator[LateAnswer]:
    for answer in model.ops:
        worker = answer.actor
        if answer.may_be_late and worker.is_spawned and not workers.is_watched(worker) and _is_fatal(answer):
            futures = (future for future in objects(answer.targets, "future") if future.is_listed)
            waits = (op for future in futures for op in table.calls_on(model, future, "result"))
            if wait := next((op for op in waits if op.is_awaited and op.actor is not worker), None):
                yield LateAnswer(answer, wait)


def _is_fatal(answer: Op) -> bool:
    """Whether the worker would have gone on to other requests, and the error keeps it from that."""
    loop = next(iter(answer.own_loops), None)
    if not loop or answer.place.is_in_handler_or_finally or not repeats_in(answer, loop):
        return False
    ends = follow(answer, lambda event: event is loop.head, raising=library.TOO_LATE)
    return all(step.event is not loop.head for step in ends)
