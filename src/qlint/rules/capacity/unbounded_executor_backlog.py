from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import backlogs, growth, pacing
from qlint.facts.pacing import Pace
from qlint.model.model import Model
from qlint.model.values import objects
from qlint.rules import Hazard, rule


@rule("QL403", "unbounded-executor-backlog")
def check(model: Model) -> Iterator[Hazard]:
    """An executor keeps the calls that it has yet to run on a queue without a limit."""
    for submit in model.ops:
        for pool in objects(submit.targets, "executor", "pool") if submit.method == "submit" else ():
            if backlogs.is_fed_through_a_pipe(submit, pool):
                continue
            source = pacing.source_of(model, submit, pool)
            if source.pace is Pace.ENDLESS and not growth.is_throttled(model, submit, pool):
                yield Hazard(
                    submit,
                    "calls pile up in the executor for as long as this loop is faster than its workers",
                    "take a semaphore before each call is submitted, and release it in a done-callback",
                    [(source.event, "this loop has no fixed end"), (pool.made, "the executor is made here")],
                    doubts=backlogs.doubts_of_submitting(source),
                    trace=[
                        (source.event, "{who} goes round again"),
                        (submit, "one more call waits for a busy worker"),
                    ],
                )
