# expect: nothing
"""Track a takeaway's open orders, and call off the unstarted ones at closing time."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial


def cook(dish):
    time.sleep(0.2)
    return f"{dish}, boxed"


class Kitchen:
    def __init__(self, hobs=1):
        self._hobs = ThreadPoolExecutor(max_workers=hobs)
        self._lock = threading.Lock()
        self._open_orders = {}
        self._closed = False
        self.served = []
        self.refunded = []

    def order(self, number, dish):
        with self._lock:
            if self._closed:
                raise RuntimeError("the kitchen is closed")
            future = self._hobs.submit(cook, dish)
            self._open_orders[number] = future
        future.add_done_callback(partial(self._settle, number))

    def _settle(self, number, future):
        with self._lock:
            del self._open_orders[number]
            if future.cancelled() or future.exception():
                self.refunded.append(number)
            else:
                self.served.append(number)

    def close(self):
        with self._lock:
            self._closed = True
            futures = list(self._open_orders.values())
        for future in futures:
            future.cancel()
        self._hobs.shutdown()


def main():
    kitchen = Kitchen()
    for number, dish in enumerate(["noodles", "dumplings", "curry", "soup"]):
        kitchen.order(number, dish)
    kitchen.close()
    assert sorted(kitchen.served + kitchen.refunded) == [0, 1, 2, 3]


if __name__ == "__main__":
    main()
