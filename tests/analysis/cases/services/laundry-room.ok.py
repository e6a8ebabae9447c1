# expect: nothing
"""Run the building's washing machines from one line of baskets."""

import logging
import queue
import threading
import time
from contextlib import closing

log = logging.getLogger("laundry")


class Machine(threading.Thread):
    def __init__(self, baskets, power_off, on_clean):
        super().__init__(daemon=True)
        self.baskets = baskets
        self.power_off = power_off
        self.on_clean = on_clean

    def run(self):
        while not self.power_off.is_set():
            try:
                basket = self.baskets.get(timeout=0.05)
            except queue.Empty:
                continue
            try:
                time.sleep(0.1)
                self.on_clean(basket)
            except Exception:
                log.exception("could not wash %s", basket)
            finally:
                self.baskets.task_done()


class LaundryRoom:
    def __init__(self, on_clean, machines=2):
        self._baskets = queue.Queue(maxsize=20)
        self._power_off = threading.Event()
        self._machines = [Machine(self._baskets, self._power_off, on_clean) for _ in range(machines)]
        for machine in self._machines:
            machine.start()

    def drop_off(self, basket):
        self._baskets.put(basket)

    def wait_until_idle(self):
        self._baskets.join()

    def close(self):
        self.wait_until_idle()
        self._power_off.set()
        for machine in self._machines:
            machine.join()


def main():
    clean = []
    with closing(LaundryRoom(clean.append)) as room:
        for flat in range(1, 9):
            room.drop_off(f"flat {flat}")
    assert len(clean) == 8, clean


if __name__ == "__main__":
    main()
