from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import looping
from qlint.model.doubts import nobody_else
from qlint.model.model import Model
from qlint.model.queues import Queue
from qlint.rules import Hazard, rule
from qlint.rules._steps import raises, takes, waits
from qlint.rules.acks._related import hanging_join
from qlint.waits import deaths, latecomers, requests


@rule("QL204", "worker-dies-on-error")
def check(model: Model) -> Iterator[Hazard]:
    """Once no worker is left, the remaining items are never taken."""
    for queue in model.own_queues:
        yield from (hazard._replace(queue=queue) for hazard in _on_queue(queue))
    for answer, wait, doubts in latecomers.fatal_answers(model):
        yield Hazard(
            answer,
            "this raises `InvalidStateError` for a request that has been given up, and ends the worker "
            "that answers all the others",
            "skip a future that is `done()`, or take it out of its table in a `finally:` round the wait",
            [(answer.actor.start, "the worker starts here")],
            doubts=doubts,
            causes=[wait],
            trace=[
                (wait, "{who} gives up, which cancels its future"),
                (answer, "the answer comes late, and {who} ends"),
                (wait, "no later request is answered"),
            ],
            bug=[answer.actor.birth],
        )


def _on_queue(queue: Queue) -> Iterator[Hazard]:
    for get in queue.gets:
        worker = get.actor
        joins = deaths.joins_left_waiting(queue, worker)
        stuck = joins or requests.left_waiting(queue, get)
        if not worker.is_spawned or not stuck or not looping.is_repeated(queue, get):
            continue
        if deaths.is_supervised(queue, worker, stuck) or not (
            failure := deaths.worst_fatal_failure(queue, get) or deaths.failure_in_setup(queue, get)
        ):
            continue
        is_handed_out = stuck[0].method == "put"
        is_setup = failure.event.seq < get.seq and not failure.event.own_loops
        who = "the only worker" if deaths.has_one_worker(queue) else "a worker"
        harm = (
            "`join()` waits for items that nobody takes"
            if joins
            else "each sender waits for its answer for ever"
        )
        yield Hazard(
            failure.site,
            f"an exception here ends {who} on {queue}, and {harm}",
            "do this before starting the worker, or have it go on taking items after an error here"
            if is_setup
            else "catch `Exception` inside the loop, record it, and carry on",
            [
                (worker.start, "the worker starts here"),
                hanging_join(joins)
                if joins
                else (stuck[0], "the sender asks here" if is_handed_out else "the sender waits here"),
            ],
            doubts=deaths.doubts(queue, failure, joins),
            absences=[nobody_else(queue, "get")],
            causes=[get, *stuck],
            trace=[
                (None, "") if is_setup else takes(get),
                raises(failure, "{who} ends"),
                (stuck[0], "{who} gets a future that is never set") if is_handed_out else waits(stuck[0]),
            ],
            bug=[get],
            for_fix=(queue, get, failure) if joins and not is_setup else None,
        )
