# expect: blocking-under-lock
"""Number a shop's receipts and archive them in the background."""

import functools
import queue
import threading
import time
from typing import NamedTuple


def synchronized(method):
    @functools.wraps(method)
    def wrapper(self, *args, **kwargs):
        with self._lock:
            return method(self, *args, **kwargs)

    return wrapper


class Receipt(NamedTuple):
    number: int
    pence: int


class Till:
    def __init__(self):
        self._lock = threading.RLock()
        self._unfiled = queue.Queue(maxsize=20)
        self._issued = 0
        self._archive = []
        threading.Thread(target=self._archiver, daemon=True).start()

    @synchronized
    def _next_number(self):
        self._issued += 1
        return self._issued

    def sell(self, pence):
        receipt = Receipt(self._next_number(), pence)
        self._unfiled.put(receipt)
        return receipt

    @synchronized
    def _file(self, receipt):
        self._archive.append(receipt)

    def _archiver(self):
        while True:
            receipt = self._unfiled.get()
            try:
                time.sleep(0.05)
                self._file(receipt)
            except Exception as error:
                print("could not file", receipt, error)
            finally:
                self._unfiled.task_done()

    def flush(self):
        self._unfiled.join()

    @synchronized
    def cash_up(self):
        self.flush()
        return sum(receipt.pence for receipt in self._archive)


def main():
    till = Till()
    for pence in (250, 1199, 80, 471):
        till.sell(pence)
    takings = till.cash_up()
    assert takings == 2000, takings
    print("takings:", takings)


if __name__ == "__main__":
    main()
