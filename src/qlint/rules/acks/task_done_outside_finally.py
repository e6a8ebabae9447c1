from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import acks, raising
from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.queues import Queue, one_at_each_place
from qlint.rules import Hazard, queue_rule, safe_pattern
from qlint.rules._steps import raises, takes, waits
from qlint.rules.acks._related import hanging_join
from qlint.waits import deaths, delegation, joining

_CURE = "put the work in `try:` and `task_done()` in its `finally:`"


@queue_rule("QL201", "task-done-outside-finally")
def check(queue: Queue) -> Iterator[Hazard]:
    """An exception between `get` and `task_done` leaves the item counted as unfinished for ever."""
    # With nobody waiting only the pattern is at stake, and that is the same by every way to it.
    gets = queue.gets if queue.joins else one_at_each_place(queue.gets)
    for get in gets if joining.may_be_joined(queue) else ():
        for skip in raising.skips(queue, get):
            joins = (
                deaths.joins_left_waiting(queue, get.actor)
                if skip.is_fatal
                else joining.still_ahead(queue, skip.failure)
            )
            if queue.joins and not joins:
                continue
            hang = f"`join()` on {queue} then waits" if joins else f"a `join()` on {queue} would wait"
            outcome = "{who} ends without calling" if skip.is_fatal else "{who} skips"
            yield Hazard(
                skip.ack,
                f"an exception skips this `task_done()`, and {hang} for ever",
                _CURE,
                [(skip.failure.site, "this may raise"), hanging_join(joins)],
                doubts=skip.doubts | joining.doubts_of_waiting(get, joins) | acks.doubts_of_pairing(get),
                absences=[acks.nobody_makes_up(queue, get)],
                causes=[] if skip.ack.place.is_cleanup else [get],
                trace=[
                    takes(get),
                    raises(skip.failure, f"{outcome} `task_done()`"),
                    waits(next(iter(joins), None)),
                ],
                bug=[skip.failure.site],
                for_fix=(queue, skip),
            )
    for get, ack, failure, join in delegation.lapses(queue):
        is_callback = failure.event.actor is not ack.actor
        yield Hazard(
            ack,
            f"an exception skips this `task_done()`, and `join()` on {queue} then waits for ever",
            "pass an `error_callback` that calls `task_done()` too" if is_callback else _CURE,
            [
                (failure.site, "this may raise"),
                (ack.actor.start, "the item is handed on here"),
                hanging_join([join]),
            ],
            doubts=doubt(Doubt.FAILURE),
            absences=[nobody_else(queue, "task_done")],
            causes=[get],
            trace=[takes(get), raises(failure, "`task_done()` is never called"), waits(join)],
            bug=[failure.site],
        )
    for ack in acks.outside_finally(queue):
        why = "no error leaves a `join()` waiting" if queue.joins else "nothing joins the queue"
        yield safe_pattern(ack, f"this `task_done()` on {queue} is not in a `finally:`", _CURE, why)
