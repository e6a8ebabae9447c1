# expect: nothing
"""Show restaurant orders on the kitchen's screen as they arrive."""

import logging
import queue
import threading
import time
from abc import ABC, abstractmethod

log = logging.getLogger("kitchen")


class Service(ABC):
    def __init__(self):
        self._running = False
        self._thread = threading.Thread(target=self._main, name=type(self).__name__)

    def start(self):
        self._running = True
        self._thread.start()

    def stop(self):
        self._running = False
        self._thread.join()

    def _main(self):
        while self._running:
            try:
                self.step()
            except Exception:
                log.exception("%s failed a step", self._thread.name)

    @abstractmethod
    def step(self): ...


class Display(Service):
    def __init__(self):
        super().__init__()
        self.lines = []
        self._orders = queue.Queue(maxsize=20)

    def show(self, table, dish):
        self._orders.put((table, dish))

    def wait_until_shown(self):
        self._orders.join()

    def step(self):
        try:
            table, dish = self._orders.get(timeout=0.1)
        except queue.Empty:
            return
        try:
            self.lines.append(f"table {table}: {dish}")
        finally:
            self._orders.task_done()


def wipe_counters():
    time.sleep(0.2)


def main():
    display = Display()
    display.start()
    try:
        display.show(4, "soup")
        display.show(7, "risotto")
        display.wait_until_shown()
        wipe_counters()
    finally:
        display.stop()
    assert len(display.lines) == 2


if __name__ == "__main__":
    main()
