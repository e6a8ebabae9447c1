# expect: empty-then-get
"""Run a launderette's machines until the day's baskets are washed."""

import queue
import threading
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Basket:
    owner: str
    kilos: int


class Backlog:
    def __init__(self, baskets):
        self._baskets = queue.Queue()
        for basket in baskets:
            self._baskets.put(basket)

    def has_work(self):
        return self._baskets.qsize() > 0

    def take(self):
        return self._baskets.get()


class Machine(threading.Thread):
    def __init__(self, backlog, on_washed):
        super().__init__()
        self._backlog = backlog
        self._on_washed = on_washed

    def _fill_drum(self):
        time.sleep(0.15)

    def run(self):
        while self._backlog.has_work():
            self._fill_drum()
            basket = self._backlog.take()
            self._on_washed(basket)


def wash_all(baskets, machines):
    backlog = Backlog(baskets)
    washed = []
    row = [Machine(backlog, washed.append) for _ in range(machines)]
    for machine in row:
        machine.start()
    for machine in row:
        machine.join()
    return washed


def main():
    baskets = [Basket("Olu", 5), Basket("Pia", 3), Basket("Raj", 7), Basket("Sam", 4)]
    washed = wash_all(baskets, machines=3)
    assert sum(basket.kilos for basket in washed) == 19, washed


if __name__ == "__main__":
    main()
