# expect: nothing
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


class Deck:
    """Lane metres, lent to vehicles for the length of a crossing."""

    def __init__(self, metres):
        self.capacity = self.free = metres
        self._changed = threading.Condition()

    def _sleep(self):
        # Callers hold the condition and test again afterwards.
        self._changed.wait()

    def _fits(self, length):
        return length <= self.free

    @contextmanager
    def space(self, length):
        if length > self.capacity:
            raise ValueError("too long for this ferry")
        with self._changed:
            while not self._fits(length):
                self._sleep()
            self.free -= length
        try:
            yield
        finally:
            with self._changed:
                self.free += length
                self._changed.notify_all()


def cross(deck, kind, length):
    with deck.space(length):
        return {"car": 12, "van": 20}[kind] * length


deck = Deck(10)
vehicles = [("car", 4), ("van", 7), ("tractor", 6), ("van", 30), ("car", 5)]
with ThreadPoolExecutor(len(vehicles)) as pool:
    fares = [pool.submit(cross, deck, *vehicle) for vehicle in vehicles]
assert sum(f.result() for f in fares if f.exception() is None) == 248
assert deck.free == 10
