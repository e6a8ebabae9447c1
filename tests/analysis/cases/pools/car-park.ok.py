# expect: nothing
"""Hold cars at the barrier until the car park has a space."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


class Monitor:
    def __init__(self):
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)


class CarPark(Monitor):
    def __init__(self, spaces):
        super().__init__()
        self.spaces = spaces
        self._parked = 0
        self._at_barrier = 0
        self.peak = 0

    @property
    def is_full(self):
        return self._parked >= self.spaces

    @property
    def at_barrier(self):
        with self._lock:
            return self._at_barrier

    def _enter(self):
        with self._changed:
            self._at_barrier += 1
            while self.is_full:
                self._changed.wait()
            self._at_barrier -= 1
            self._parked += 1
            self.peak = max(self.peak, self._parked)

    def _leave(self):
        with self._changed:
            self._parked -= 1
            self._changed.notify_all()

    @contextmanager
    def ticket(self):
        self._enter()
        try:
            yield
        finally:
            self._leave()


def go_shopping(park, plate):
    with park.ticket():
        time.sleep(0.2)
    return plate


def main():
    park = CarPark(spaces=1)
    plates = ["AB12", "CD34", "EF56"]
    with ThreadPoolExecutor(max_workers=3) as drivers:
        with park.ticket():
            trips = [drivers.submit(go_shopping, park, plate) for plate in plates]
            while park.at_barrier < len(plates):
                time.sleep(0.01)
        print([trip.result() for trip in trips])
    assert park.peak <= park.spaces, f"{park.peak} cars in {park.spaces} space"


if __name__ == "__main__":
    main()
