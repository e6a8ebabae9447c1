"""Items that carry their own way back: a future, an event or a queue on which the sender then waits."""

from __future__ import annotations

from qlint.facts import workers
from qlint.model.events import Change, Danger, Event, LoopHead, Op, Risk
from qlint.model.paths import reaches
from qlint.model.queues import Queue, fact
from qlint.model.resolve import contents, resolve
from qlint.model.values import objects
from qlint.waits import table
from qlint.waits.table import Kind


def left_waiting(queue: Queue, get: Op) -> list[Op]:
    """The senders' waits that nothing ends if this consumer dies."""
    if not get.own_loops or any(map(_may_release, _last_rites(get))):
        return []
    return [wait for wait in _waits(queue) if wait.actor not in queue.consumers]


@fact
def _waits(queue: Queue) -> list[Op]:
    answers = table.of_kind(queue.model, Kind.ANSWER, Kind.ITEM)
    found = []
    for put in queue.puts:
        if not workers.is_left_behind(put.actor) or put.actor.kind == "task":
            carried = objects(contents(resolve(put.item, items=False), 2))
            own = {slot for slot in carried if slot.made.actor is put.actor and slot.made.loops == put.loops}
            later = (
                (wait.op for wait in answers if wait.on in own and wait.op.actor is put.actor) if own else ()
            )
            found += [op for op in later if op.seq > put.seq and len(op.targets) == 1 and reaches(put, op)]
            if put.actor.kind == "caller" and not own.isdisjoint(objects(put.actor.returned, "future")):
                found.append(put)  # its caller is given the future to wait for
    return found


def _last_rites(get: Op) -> list[Event]:
    """What the consumer does in handlers and `finally` blocks outside its loop."""
    end = get.own_loops[0].end
    return [e for e in get.actor.events if e.seq > end and e.place.is_in_handler_or_finally]


def _may_release(event: Event) -> bool:
    if isinstance(event, Change) and objects(event.values, "caught"):
        return False  # keeping the error wakes nobody
    return isinstance(event, Op | Change | LoopHead) or (
        isinstance(event, Risk) and event.danger is Danger.CALL
    )
