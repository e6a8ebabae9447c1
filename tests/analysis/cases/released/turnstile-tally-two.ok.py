# expect: nothing
import threading
import time
from queue import Empty, Full, Queue


class TallyOutbox:
    def __init__(self, record):
        self._record = record
        self._entries = Queue(maxsize=100)
        self._guard = threading.RLock()
        self._halting = threading.Event()
        self._open = False
        self._closing = False

    def _wake(self):
        with self._guard:
            if not self._open:
                self._router = threading.Thread(target=self._route, daemon=True)
                self._router.start()
                self._open = True

    def offer(self, entry):
        with self._guard:
            if not self._closing:
                self._wake()
                try:
                    self._entries.put(entry, block=False)
                    return
                except Full:
                    print("outbox full, recording inline", entry)
        self._record(entry)

    def _route(self):
        while not self._halting.is_set():
            self._route_one()

    def _route_one(self):
        try:
            entry = self._entries.get(timeout=0.05)
        except Empty:
            return
        self._file(entry)

    def _file(self, entry):
        try:
            self._record(entry)
        except Exception as error:
            print("not recorded", error)
        finally:
            self._entries.task_done()

    def settle(self):
        if not self._open:
            return
        with self._guard:
            self._closing = True
        self._entries.join()
        self._halting.set()
        self._router.join()


def main():
    outbox = TallyOutbox(lambda entry: time.sleep(0.6))
    outbox.offer("north gate")
    late = threading.Timer(0.3, outbox.offer, args=("south gate",))
    late.start()
    outbox.settle()
    late.join()


main()
