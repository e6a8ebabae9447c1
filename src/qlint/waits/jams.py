"""A reason why nobody comes to make room for a put. `draining` and `stalled` look for them."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import workers
from qlint.model.doubts import NO_DOUBTS, Absence, Doubts
from qlint.model.events import Actor, Event
from qlint.model.queues import Queue
from qlint.waits import deaths


class Jam(NamedTuple):
    reason: str
    advice: str
    party: tuple[Event | None, str]
    absence: Absence
    doubts: Doubts = NO_DOUBTS
    death: deaths.Death | None = None


def is_dispensable(queue: Queue, producer: Actor) -> bool:
    """Whether it can stay stuck in a put without holding anything up."""
    return producer not in queue.consumers and (
        workers.is_left_behind(producer) or workers.is_cancelled(producer)
    )
