from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import acks, items, unacknowledged
from qlint.model.doubts import Doubt, doubt, nobody_else
from qlint.model.events import Event
from qlint.model.queues import Queue, blocks
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import Step, takes, waits
from qlint.rules.acks._related import hanging_join
from qlint.waits import delegation, joining


@queue_rule("QL202", "missing-task-done")
def check(queue: Queue) -> Iterator[Hazard]:
    """`join()` returns only when every item that was put has been acknowledged."""
    for get in queue.gets:
        acknowledges_some = bool(acks.own_acks(queue, get))
        # Code that acknowledges some items expects a join, even where none was read.
        if not queue.joins and not (acknowledges_some and joining.may_be_joined(queue)):
            continue
        for omission in unacknowledged.omissions(queue, get):
            joins = joining.waiting_for(queue, get, omission.item) or joining.in_vain(queue, get, omission)
            if not joins and (queue.joins or not omission.carries_on):
                continue
            which = (
                "the sentinel" if omission.sentinel else "some items" if acknowledges_some else "the items"
            )
            hang = "`join()` waits for ever" if joins else "a `join()` would wait for ever"
            if joins and not blocks(joins[0]):
                hang = "`join()` never returns"
            branch = unacknowledged.skipping_branch(queue, omission)
            yield Hazard(
                get,
                f"nothing calls `task_done()` for {which} taken from {queue} here, so {hang}",
                "call `task_done()` once for each item, in a `finally:` that every branch passes through",
                [
                    (omission.sentinel, "the sentinel is put here"),
                    (branch, "this branch skips it"),
                    hanging_join(joins),
                ],
                doubts=joining.doubts_of_omission(get, joins) | acks.doubts_of_pairing(get),
                absences=[acks.nobody_makes_up(queue, get)],
                causes=[get] if omission.item is items.DATA else [],
                for_fix=(queue, omission),
                trace=[
                    (omission.sentinel, "{who} puts the sentinel"),
                    *_steps(omission, branch),
                    waits(next(iter(joins), None)),
                ],
            )
            break
        if (joins := joining.waiting_for(queue, get, items.DATA)) and (
            past := delegation.undelegated(queue, get)
        ):
            yield Hazard(
                get,
                f"some items from {queue} get no worker and no `task_done()`, so `join()` never ends",
                "call `task_done()` on each branch that starts no worker",
                [(past, "this branch starts none"), hanging_join(joins)],
                doubts=joining.doubts_of_waiting(get, joins) | doubt(Doubt.VALUE),
                absences=[nobody_else(queue, "task_done")],
                causes=[get],
                trace=[takes(get), (past, "{who} follows this branch, and goes on"), waits(joins[0])],
            )


def _steps(omission: unacknowledged.Omission, branch: Event | None) -> list[Step]:
    taking = f"{{who}} takes {'it' if omission.sentinel else 'an item'}"
    skips = f"{'goes on' if omission.carries_on else 'stops'} without `task_done()`"
    if not branch:
        return [(omission.get, f"{taking}, and {skips}")]
    return [(omission.get, taking), (branch, f"{{who}} follows this branch, and {skips}")]
