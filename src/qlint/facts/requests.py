"""Items that carry their own way back: a future, an event or a queue on which the sender then waits."""

from __future__ import annotations

from qlint.facts import workers
from qlint.model.events import Change, Danger, Event, LoopHead, Op, Risk
from qlint.model.paths import reaches
from qlint.model.queues import Queue, blocks, fact
from qlint.model.resolve import contents, resolve
from qlint.model.values import objects

_WAITS = {"future": "result", "event": "wait", "queue": "get"}


def left_waiting(queue: Queue, get: Op) -> list[Op]:
    """The senders' waits that nothing ends if this consumer dies."""
    if not get.own_loops or any(map(_may_release, _last_rites(get))):
        return []
    return [wait for wait in _waits(queue) if wait.actor not in queue.consumers]


@fact
def _waits(queue: Queue) -> list[Op]:
    found = []
    for put in queue.puts:
        carried = objects(contents(resolve(put.item, items=False), 2), *_WAITS)
        for slot in carried if not workers.is_left_behind(put.actor) or put.actor.kind == "task" else ():
            if slot.made.actor is put.actor and not slot.actor and slot.made.loops == put.loops:
                later = (op for op in put.actor.ops if op.seq > put.seq and op.method == _WAITS[slot.kind])
                found += [op for op in later if op.targets == (slot,) and blocks(op) and reaches(put, op)]
    return found


def _last_rites(get: Op) -> list[Event]:
    """What the consumer does in handlers and `finally` blocks outside its loop."""
    end = get.own_loops[0].end
    return [e for e in get.actor.events if e.seq > end and (e.place.caught or e.place.is_cleanup)]


def _may_release(event: Event) -> bool:
    return isinstance(event, Op | Change | LoopHead) or (
        isinstance(event, Risk) and event.danger is Danger.CALL
    )
