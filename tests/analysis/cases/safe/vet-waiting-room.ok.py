# expect: nothing
"""See animals by urgency, then in order of arrival."""

import itertools
import math
import threading
from dataclasses import dataclass, field
from queue import PriorityQueue

_arrivals = itertools.count()


@dataclass(order=True, frozen=True)
class Place:
    urgency: float
    arrival: int = field(default_factory=_arrivals.__next__, init=False)


@dataclass(order=True, frozen=True)
class Visit(Place):
    card: dict | None = field(default=None, compare=False)


def vet(room, notes):
    while (visit := room.get()).urgency != math.inf:
        try:
            notes.append("{name}: {kilos:.1f} kg".format_map(visit.card))
        except Exception as error:
            notes.append(f"incomplete card: {error}")


def surgery(cards, vets=2):
    room, notes = PriorityQueue(maxsize=8), []
    team = [threading.Thread(target=vet, args=(room, notes)) for _ in range(vets)]
    for member in team:
        member.start()
    try:
        for card in cards:
            room.put(Visit(1 if card.get("bleeding") else 5, card))
    finally:
        for _ in team:
            room.put(Visit(math.inf))
        for member in team:
            member.join()
    return notes


seen = surgery([{"name": "Pip", "kilos": 4}, {"name": "Otto"}, {"name": "Fig", "kilos": 9, "bleeding": 1}])
assert len(seen) == 3
