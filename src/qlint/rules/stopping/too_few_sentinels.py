from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import shortage, stopping
from qlint.model.doubts import Doubt, Doubts, doubt, nobody_else
from qlint.model.events import Op
from qlint.model.queues import Queue, actors_of, blocks
from qlint.rules import Hazard, queue_rule, safe_pattern
from qlint.rules._steps import or_shutdown, waits

_CURE = "send one for each worker, in a loop over the workers"


@queue_rule("QL301", "too-few-sentinels")
def check(queue: Queue) -> Iterator[Hazard]:
    """Each worker takes one sentinel, so a pool needs as many as it has workers."""
    if lone := shortage.lone_sentinel(queue):
        yield safe_pattern(lone[0], f"1 sentinel for several workers on {queue}", _CURE, lone[1])
    if not queue.count(queue.consumers).may_be_several and (dropped := shortage.dropped_for_one(queue)):
        yield _dropped(queue, *dropped, doubt(Doubt.TIMING))
    gets = shortage.gets_needing_sentinel(queue)
    if not gets:
        return
    sent, puts = shortage.sentinels_sent(queue)
    pool = shortage.own_pool(queue, actors_of(gets), puts[0].actor)
    count = queue.count(pool)
    if not count.may_be_several or stopping.is_relayed(queue):
        return
    related = [
        (pool[0].start, "the workers start here"),
        (gets[0], "each one takes a sentinel here, and stops"),
    ]
    is_short, stranded = count.exceeds(sent), count - sent
    if not is_short and (hasty := shortage.hasty_join(queue, pool)):
        yield Hazard(
            hasty.put,
            f"any worker on {queue} can take this sentinel, but the next `join()` waits for one of them",
            "send all the sentinels first, and join the workers in a second loop",
            [*related, (hasty.join, "this waits for one particular worker")],
            doubts=hasty.doubts,
            absences=[nobody_else(queue, "put", "shutdown")],
            causes=gets,
            trace=[
                (hasty.put, "{who} sends the first sentinel"),
                (gets[0], "{who} takes it, and stops"),
                (hasty.join, "{who} waits for another one for ever"),
            ],
        )
    elif is_short is False or sent.is_unknown:
        for put in puts:
            if shortage.is_dropped_when_full(queue, put):
                yield _dropped(queue, put, gets[0], shortage.doubts_of_dropping(pool))
    elif is_short or stranded.is_from_settings:
        rest = f"{stranded} will" if stranded.number else "the rest" if is_short else "any others"
        yield Hazard(
            puts[0],
            f"{sent:sentinel} for {count:worker} on {queue}: {rest} wait in `get()` for ever",
            _CURE + or_shutdown(queue),
            related,
            doubts=shortage.doubts_of_shortage(pool, count, sent),
            absences=[nobody_else(queue, "put", "shutdown")],
            causes=gets,
            for_fix=(queue, pool, sent, puts),
            trace=[
                (puts[0], f"{{who}} sends {sent:sentinel}"),
                (gets[0], "{who} takes one, and stops"),
                (gets[0], "{another} waits in `get()` for ever"),
                waits(next(filter(blocks, pool[0].waits), None)),
            ],
        )


def _dropped(queue: Queue, put: Op, get: Op, doubts: Doubts) -> Hazard:
    return Hazard(
        put,
        f"this sentinel is dropped when {queue} is full, and a consumer then waits for ever",
        "send it with a blocking `put()`",
        [
            (get.actor.start if get.actor.is_spawned else None, "it starts here"),
            (get, "it stops only on a sentinel"),
        ],
        doubts=doubts,
        causes=[get],
        trace=[(put, "{who} finds the queue full, and drops the sentinel"), waits(get)],
    )
