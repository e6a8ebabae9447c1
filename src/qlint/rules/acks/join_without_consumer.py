from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qlint.facts import stopping
from qlint.model.doubts import NO_DOUBTS, Absence, Doubts, nobody, nobody_else
from qlint.model.events import Event, Op
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import waits
from qlint.waits import joining, table
from qlint.waits.table import Kind


class _Cause(NamedTuple):
    reason: str
    party: tuple[Event | None, str]
    absences: Sequence[Absence] = ()
    doubts: Doubts = NO_DOUBTS

    @property
    def step(self) -> tuple[Event | None, str]:
        return self.party[0], self.reason


@queue_rule("QL205", "join-without-consumer")
def check(queue: Queue) -> Iterator[Hazard]:
    """`join()` needs a consumer that is running, and that stays until the last item."""
    for join in table.on_queue(queue, Kind.ACKS):
        if cause := _cause(queue, join):
            message = f"`join()` on {queue} can wait for ever: {cause.reason}"
            advice = "start the consumers before `join()`, and stop them only after it"
            yield Hazard(
                join,
                message,
                advice,
                [cause.party],
                doubts=cause.doubts,
                absences=cause.absences,
                trace=[cause.step, waits(join)],
            )


def _cause(queue: Queue, join: Op) -> _Cause | None:
    if get := next((get for get in queue.gets if get.actor is join.actor), None):
        if joining.holds_item_at(queue, get, join):
            return _Cause("its caller holds an item that is not acknowledged yet", (get, "taken here"))
        return None
    pending = joining.pending_puts(queue, join)
    if pending and joining.comes_before_consumers(queue, join):
        unserved = [nobody(queue, "get", "task_done")]
        if queue.consumers:
            return _Cause(
                "the consumers start only after it", (queue.consumers[0].start, "started here"), unserved
            )
        return _Cause("nothing ever takes its items", (pending[0], "put here"), unserved)
    return _workers_gone(queue, join, pending) if joining.is_served_by_workers(queue) else None


def _workers_gone(queue: Queue, join: Op, pending: list[Op]) -> _Cause | None:
    alone = [nobody_else(queue, "get")]
    if pending and (cancel := joining.cancel_before(queue, join)):
        return _Cause("the consumers are cancelled first", (cancel, "cancelled here"), alone)
    if flag := joining.stop_flag_before(queue, join, pending):
        reason = "the consumers leave on a stop flag, with items still queued"
        return _Cause(reason, (flag, "set here"), alone, joining.doubts_of_leftovers(pending))
    if sentinels := joining.sentinels_among(queue, pending):
        party = (sentinels.puts[0], "sent here")
        if stopping.is_relayed(queue):
            return _Cause("the last worker puts the sentinel back, and nobody takes it", party, alone)
        if sentinels.are_too_many:
            return _Cause(f"{sentinels.sent:sentinel} are sent to {sentinels.workers:worker}", party, alone)
    return None
