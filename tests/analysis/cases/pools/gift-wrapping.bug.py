# expect: too-few-sentinels
"""Wrap gift orders with a crew that takes on extra hands for a rush."""

import enum
import queue
import threading
from dataclasses import dataclass


class Control(enum.Enum):
    GO_HOME = enum.auto()


@dataclass(frozen=True)
class Rota:
    regulars: int = 2
    most: int = 5
    rush_size: int = 8


class Wrapper(threading.Thread):
    def __init__(self, bench, finished):
        super().__init__()
        self._bench = bench
        self._finished = finished

    def run(self):
        while (gift := self._bench.get()) is not Control.GO_HOME:
            self._finished.append(f"[{gift}]")


class Crew:
    def __init__(self, rota):
        self.rota = rota
        self.finished = []
        self._bench = queue.Queue(maxsize=25)
        self._hands = []

    def __enter__(self):
        for _ in range(self.rota.regulars):
            self._hire()
        return self

    def __exit__(self, *exc_info):
        for _ in range(self.rota.regulars):
            self._bench.put(Control.GO_HOME)
        for hand in self._hands:
            hand.join()

    def _hire(self):
        hand = Wrapper(self._bench, self.finished)
        hand.start()
        self._hands.append(hand)

    def take_order(self, gifts):
        if len(gifts) >= self.rota.rush_size and len(self._hands) < self.rota.most:
            self._hire()
        for gift in gifts:
            self._bench.put(gift)


def main():
    with Crew(Rota()) as crew:
        crew.take_order(["scarf", "teapot"])
        crew.take_order([f"mug {number}" for number in range(10)])
    assert len(crew.finished) == 12, crew.finished
    print("wrapped", len(crew.finished))


if __name__ == "__main__":
    main()
