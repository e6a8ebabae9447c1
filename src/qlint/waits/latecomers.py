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
from qlint.model.queues import blocks
from qlint.model.values import objects
from qlint.waits import table


class LateAnswer(NamedTuple):
    answer: Op
    wait: Op
    doubts: Doubts


def fatal_answers(model: Model) -> Iterator[LateAnswer]:
    for answer in model.ops:
        worker = answer.actor
        if answer.may_be_late and worker.is_spawned and not workers.is_watched(worker) and _is_fatal(answer):
            futures = (future for future in objects(answer.targets, "future") if future.is_listed)
            asked = (op for future in futures for op in table.calls_on(model, future, "result"))
            if waits := [op for op in asked if op.is_awaited and op.actor is not worker]:
                # Callers who can ask for a timeout seldom cancel a request instead.
                has_choice = any(map(blocks, waits)) and not all(map(blocks, waits))
                yield LateAnswer(
                    answer, waits[0], doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=not has_choice)
                )


def _is_fatal(answer: Op) -> bool:
    """Whether the worker would have gone on to other requests, and the error keeps it from that."""
    loop = next(iter(answer.own_loops), None)
    if not loop or answer.place.is_in_handler_or_finally or not repeats_in(answer, loop):
        return False
    ends = follow(answer, lambda event: event is loop.head, raising=library.TOO_LATE)
    return all(step.event is not loop.head for step in ends)
