from __future__ import annotations

from collections.abc import Iterator

from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import waits
from qlint.waits import connections, liveness, refusals, sleepers, strandings
from qlint.waits.strandings import Cause


@rule("QL308", "close-leaves-waiter")
def check(model: Model) -> Iterator[Hazard]:
    """Closing stops whoever would answer, and tells no one who is waiting."""
    for find in (_worker_ends, _flag_is_set, _outlived, _disconnected):
        yield from find(model)


def _worker_ends(model: Model) -> Iterator[Hazard]:
    for (wait, _, responder, _), cause, at, doubts in strandings.lost_to_closing(model):
        is_late = cause is Cause.GONE_ALREADY
        yield Hazard(
            wait.op,
            f"nothing ends this wait if the worker that should end it {cause.value}",
            "set a flag as the worker ends, and refuse requests once it is set"
            if is_late
            else "wake each waiter when closing: send a sentinel, or fail its future",
            [
                (at, "the worker ends here"),
                (responder.start, "it starts here"),
            ],
            doubts=doubts,
            absences=[nobody_else(wait.queue, "put", "shutdown")] if wait.queue else [],
            causes=[wait.op],
            trace=[(at, f"the worker that should answer {cause.value}"), waits(wait.op)],
            bug=[responder.birth],
            queue=wait.queue,
        )


def _flag_is_set(model: Model) -> Iterator[Hazard]:
    for sleeper, flag, doubts in sleepers.unnotified(model):
        yield Hazard(
            sleeper,
            "the flag that ends this wait is set with no notify, so the waiter sleeps on",
            "call `notify_all()` after setting it",
            [(flag, "it is set here")],
            doubts=doubts,
            causes=[sleeper],
            trace=[(flag, "{who} sets the flag, and wakes nobody"), waits(sleeper)],
            bug=[flag],
        )
    for refusal in refusals.shut_in(model):
        waiter, closing, release, queue = refusal
        yield Hazard(
            waiter,
            "closing turns away all who could end this wait, and wakes nobody who is in it already",
            "wake each waiter when closing, and test the flag again after the wait",
            [(closing, "the flag is set here"), (release, "this would end the wait, but is refused")],
            doubts=refusal.doubts,
            absences=[nobody_else(queue, "put", "shutdown")] if queue else [],
            causes=[waiter],
            trace=[(closing, "{who} sets the flag, and wakes nobody"), waits(waiter)],
            bug=[closing],
            queue=queue,
        )


def _outlived(model: Model) -> Iterator[Hazard]:
    for queue in model.own_queues:
        for get, look in liveness.waits_past_the_end(queue):
            yield Hazard(
                get,
                f"nothing ends this wait if the producer of {queue} is still alive after its last put",
                "have the producer send a sentinel from a `finally:`, and stop on that",
                [(look, "this asks only whether it has ended")],
                doubts=doubt(Doubt.TIMING),
                absences=[nobody_else(queue, "put", "shutdown")],
                causes=[get],
                trace=[(look, "{who} has taken the last item, and finds the producer alive"), waits(get)],
                queue=queue,
            )


def _disconnected(model: Model) -> Iterator[Hazard]:
    for wait, answer in connections.outages(model):
        yield Hazard(
            wait.op,
            "only data from the connection ends this wait, so it lasts for ever once that is lost",
            "wake each waiter in `connection_lost()`: send a sentinel, or fail its future",
            [(answer, "it is answered here")],
            doubts=doubt(Doubt.FAILURE) | doubt(Doubt.RECORD),
            absences=[nobody_else(wait.queue, "put", "shutdown")] if wait.queue else [],
            causes=[wait.op],
            trace=[(answer, "the connection is lost, and this never runs again"), waits(wait.op)],
            bug=[answer.actor.entry],
            queue=wait.queue,
        )
