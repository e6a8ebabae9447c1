# expect: nothing
import threading
import time
from collections import deque


class Hatch:
    def __init__(self, room):
        self._room = room
        self._parcels = deque()
        self._latch = threading.Lock()
        self._has_parcel = threading.Condition(self._latch)
        self._has_room = threading.Condition(self._latch)
        self._barred = False
        self.street_side = _StreetSide(self)

    def bar(self):
        with self._latch:
            self._barred = True
            self._has_parcel.notify_all()
            self._has_room.notify_all()

    def _refuse_if_barred(self):
        if self._barred:
            raise RuntimeError("the hatch is barred")


class _StreetSide:
    def __init__(self, hatch):
        self._hatch = hatch

    def put(self, parcel):
        self._hatch._refuse_if_barred()
        with self._hatch._has_room:
            while len(self._hatch._parcels) >= self._hatch._room:
                self._hatch._has_room.wait()
                self._hatch._refuse_if_barred()
            self._hatch._parcels.append(parcel)
            self._hatch._has_parcel.notify()

    def get(self):
        self._hatch._refuse_if_barred()
        with self._hatch._has_parcel:
            while not self._hatch._parcels:
                self._hatch._has_parcel.wait()
                self._hatch._refuse_if_barred()
            parcel = self._hatch._parcels.popleft()
            self._hatch._has_room.notify()
            return parcel


def deliver(side):
    try:
        for number in range(100):
            side.put(f"parcel {number}")
    except RuntimeError as refusal:
        print(refusal)


if __name__ == "__main__":
    hatch = Hatch(1)
    driver = threading.Thread(target=deliver, args=(hatch.street_side,))
    driver.start()
    print(hatch.street_side.get())
    time.sleep(0.2)
    hatch.bar()
    driver.join()
