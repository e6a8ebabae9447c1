# expect: borrowed-item-not-returned
"""Lend a small fleet of bikes to hotel guests."""

import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

ROUTES = {"river": 12, "castle": 7, "market": 3}


class UnknownRoute(Exception):
    pass


@dataclass
class Bike:
    number: int
    kilometres: int = 0

    def ride(self, route):
        if route not in ROUTES:
            raise UnknownRoute(route)
        self.kilometres += ROUTES[route]
        return ROUTES[route]


class Rack:
    def __init__(self, size):
        self._free = queue.LifoQueue(maxsize=size)
        for number in range(size):
            self._free.put(Bike(number))

    def _check_out(self):
        return self._free.get()

    def _check_in(self, bike):
        self._free.put(bike)

    @contextmanager
    def hire(self):
        bike = self._check_out()
        yield bike
        self._check_in(bike)


def outing(rack, route):
    try:
        with rack.hire() as bike:
            return bike.ride(route)
    except UnknownRoute:
        return 0


def main():
    rack = Rack(size=2)
    wishes = ["river", "beach", "quarry", "castle", "market", "airport", "river", "market"]
    with ThreadPoolExecutor(max_workers=2) as guests:
        total = sum(guests.map(lambda route: outing(rack, route), wishes))
    assert total == 37, total


if __name__ == "__main__":
    main()
