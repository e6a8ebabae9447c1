# expect: task-done-outside-finally
"""Check in the books left in a library's overnight drop box."""

import logging
import queue
import threading
from dataclasses import dataclass

log = logging.getLogger("returns")


@dataclass(frozen=True)
class Scan:
    barcode: str
    days_late: int = 0


class BackgroundConsumer(threading.Thread):
    def __init__(self, capacity=32):
        super().__init__(daemon=True)
        self._inbox = queue.Queue(capacity)

    def submit(self, item):
        self._inbox.put(item)

    def wait_until_idle(self):
        self._inbox.join()

    def run(self):
        while True:
            try:
                self._step()
            except Exception:
                log.exception("%s could not handle an item", type(self).__name__)

    def _step(self):
        item = self._inbox.get()
        self.handle(item)
        self._inbox.task_done()

    def handle(self, item):
        raise NotImplementedError


class ReturnsDesk(BackgroundConsumer):
    FINE_PER_DAY = 20

    def __init__(self, loans):
        super().__init__()
        self.loans = dict(loans)
        self.fines = {}

    def handle(self, item):
        if item.barcode not in self.loans:
            raise LookupError(f"{item.barcode} is not on loan")
        member = self.loans.pop(item.barcode)
        if item.days_late:
            self.fines[member] = self.fines.get(member, 0) + item.days_late * self.FINE_PER_DAY


def main():
    desk = ReturnsDesk({"B-101": "Amara", "B-102": "Jon", "B-103": "Amara"})
    desk.start()
    for scan in (Scan("B-101", 2), Scan("X-900"), Scan("B-102"), Scan("B-103", 1)):
        desk.submit(scan)
    desk.wait_until_idle()
    assert desk.fines == {"Amara": 60}, desk.fines
    print("still on loan:", len(desk.loans))


if __name__ == "__main__":
    main()
