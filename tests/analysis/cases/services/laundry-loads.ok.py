# expect: nothing
"""Share the day's laundry between a launderette's machines."""

import queue
import threading
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Load:
    owner: str
    kilos: int


class Basket:
    def __init__(self, loads):
        self._loads = queue.Queue()
        for load in loads:
            self._loads.put(load)

    @property
    def has_work(self):
        return self._loads.qsize() > 0

    def take(self):
        try:
            return self._loads.get_nowait()
        except queue.Empty:
            return None


class Machine(threading.Thread):
    def __init__(self, basket):
        super().__init__()
        self.basket = basket
        self.washed = []

    def fill_drum(self):
        time.sleep(0.15)

    def run(self):
        while self.basket.has_work:
            self.fill_drum()
            load = self.basket.take()
            if load is None:
                break
            self.washed.append(load)


def wash_all(loads, machine_count):
    basket = Basket(loads)
    machines = [Machine(basket) for _ in range(machine_count)]
    for machine in machines:
        machine.start()
    for machine in machines:
        machine.join()
    return [load for machine in machines for load in machine.washed]


def main():
    loads = [Load("Ira", 5), Load("Jun", 3), Load("Kit", 7), Load("Lev", 4)]
    assert set(wash_all(loads, machine_count=3)) == set(loads)


if __name__ == "__main__":
    main()
