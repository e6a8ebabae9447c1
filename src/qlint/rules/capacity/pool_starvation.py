from __future__ import annotations

from collections.abc import Iterator

from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import named, waits
from qlint.waits import self_waits, slots


@rule("QL404", "pool-starvation")
def check(model: Model) -> Iterator[Hazard]:
    """A job that waits keeps its worker, and the job that it waits for needs one."""
    for wait, job, pool, doubts in self_waits.starvations(model):
        name = named(pool, "the executor")
        yield Hazard(
            wait,
            f"a job of {name} waits for another job of it, and all hang once every worker does so",
            "give the inner jobs an executor of their own, or call them directly",
            [
                (wait.actor.start, "the outer job is submitted here"),
                (job.start, "the inner job is submitted here"),
                (pool.made, "the executor is made here"),
            ],
            doubts=doubts,
            trace=[
                (wait.actor.start, "outer jobs take every worker"),
                (job.start, "each queues an inner job"),
                waits(wait),
            ],
            bug=[job.birth],
        )
    for outer, inner, semaphore, doubts in slots.shortages(model):
        name = named(semaphore, "the semaphore")
        yield Hazard(
            inner,
            f"a holder of {name} needs a second slot here, and all hang once holders have taken every slot",
            "give the first slot back before this, or use a semaphore for each level",
            [(outer, "the first slot is taken here"), (semaphore.made, "the semaphore is made here")],
            doubts=doubts,
            trace=[
                (outer, f"holders take every slot of {name}"),
                (inner, "{who} waits for another for ever"),
            ],
            bug=[outer],
        )
