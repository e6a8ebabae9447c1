from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import flags, looping
from qlint.model.doubts import NO_DOUBTS, Absence, Doubt, Doubts, doubt, nobody, nobody_else
from qlint.model.events import Event, Op
from qlint.model.queues import Queue, blocks
from qlint.rules import Hazard, queue_rule
from qlint.rules._steps import or_shutdown, waits
from qlint.waits import endings, table
from qlint.waits.table import Kind

_SEND_ONE = "put a sentinel that it stops on"


class _Trap(NamedTuple):
    reason: str
    advice: str
    absence: Absence
    party: tuple[Event | None, str] = (None, "")
    doubts: Doubts = NO_DOUBTS


@queue_rule("QL303", "worker-never-stops")
def check(queue: Queue) -> Iterator[Hazard]:
    """A consumer that someone waits for needs a way out of `get()`."""
    untimed = table.on_queue(queue, Kind.ITEM)
    for get in queue.gets:
        is_stuck = get in untimed and endings.needs_way_out(queue, get)
        if not (trap := _too_late(queue, get) or (_trap(queue, get) if is_stuck else None)):
            continue
        worker = get.actor
        wait = next(filter(blocks, worker.waits), None)
        yield Hazard(
            get,
            f"the consumer can wait in this `get()` on {queue} for ever: {trap.reason}",
            trap.advice + or_shutdown(queue) * (trap.advice == _SEND_ONE),
            [
                trap.party,
                (_distant_loop(get), "its loop is here"),
                (wait, "this waits for the consumer") if wait else (worker.start, "it starts here"),
            ],
            doubts=trap.doubts | endings.doubts(worker),
            absences=[trap.absence],
            causes=[get],
            trace=[(trap.party[0], trap.reason), waits(get), waits(wait)],
        )


def _distant_loop(get: Op) -> Event | None:
    """Where the `get` is in a helper, the cure belongs in the loop that calls it."""
    head = get.own_loops[-1].head if get.own_loops else None
    return head if head and head.place.frame is not get.place.frame else None


def _too_late(queue: Queue, get: Op) -> _Trap | None:
    if not (stop := endings.stop_at_exit(queue, get)):
        return None
    return _Trap(
        "only an `atexit` handler stops it, and Python waits for the thread before it runs those",
        "make the thread a daemon, so that the handler runs and can join it",
        nobody_else(queue, "put", "shutdown"),
        (stop, "the handler stops it here"),
    )


def _trap(queue: Queue, get: Op) -> _Trap | None:
    if stop_flags := flags.stop_flags(queue, get):
        if not endings.sleeps_through(queue, get, stop_flags):
            return None
        advice = "put an item that wakes it after setting the flag, or give `get()` a timeout"
        return _Trap(
            "it reads its stop flag only between items",
            advice,
            nobody_else(queue, "put", "shutdown"),
            (stop_flags[0], "the flag is set here"),
            endings.doubts_of_flag(get, stop_flags),
        )
    if not queue.puts:
        return None
    unsent_by_anyone = nobody(queue, "put", "shutdown")
    if not looping.can_end(queue, get):
        return (
            None
            if endings.is_service(queue, get.actor)
            else _Trap("its loop has no way out", _SEND_ONE, unsent_by_anyone, doubts=doubt(Doubt.RECORD))
        )
    if unsent := endings.unsent_sentinel(queue, get):
        reason = "the sentinel that it looks for is never sent"
        return _Trap(
            reason, _SEND_ONE, unsent_by_anyone, (unsent.test, "it looks for it here"), unsent.doubts
        )
    return None
