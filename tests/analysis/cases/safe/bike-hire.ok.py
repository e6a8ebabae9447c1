# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass


@dataclass
class Bike:
    frame: str
    kilometres: float = 0.0


class Hire:
    def __init__(self, rack):
        self._rack = rack

    def __enter__(self):
        self._bike = self._rack.get()
        return self._bike

    def __exit__(self, *exc_info):
        self._rack.put_nowait(self._bike)


def ride(rack, distance):
    with Hire(rack) as bike:
        bike.kilometres += float(distance)
        return bike.frame


def main():
    fleet = [Bike("red"), Bike("green")]
    rack = queue.LifoQueue()
    for bike in fleet:
        rack.put(bike)
    with ThreadPoolExecutor(5) as riders:
        trips = [riders.submit(ride, rack, d) for d in ("3", "far", "4.5", "lost", "2.5", "10")]
    assert sum(trip.exception() is not None for trip in trips) == 2
    assert sum(bike.kilometres for bike in fleet) == 20


main()
