# expect: join-without-consumer
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from queue import Empty, Full, Queue


class TallyOutbox:
    def __init__(self, record):
        self._record = record
        self._entries = Queue(maxsize=100)
        self._guard = threading.RLock()
        self._halting = threading.Event()
        self._open = False

    def _wake(self):
        with self._guard:
            if not self._open:
                self._clerks = ThreadPoolExecutor(max_workers=2)
                self._router = threading.Thread(target=self._route, daemon=True)
                self._router.start()
                self._open = True

    def offer(self, entry):
        if not self._open:
            self._wake()
        if self._halting.is_set():
            self._halting.wait()
        try:
            self._entries.put(entry, block=False)
        except Full:
            print("outbox full", entry)

    def _route(self):
        while not self._halting.is_set():
            self._route_one()
        while not self._entries.empty():
            self._route_one()

    def _route_one(self):
        try:
            entry = self._entries.get(timeout=0.05)
        except Empty:
            return
        self._clerks.submit(self._file, entry)

    def _file(self, entry):
        try:
            self._record(entry)
        except Exception as error:
            print("not recorded", error)
        self._entries.task_done()

    def settle(self):
        if not self._open:
            return
        self._halting.set()
        self._router.join()
        self._entries.join()
        self._clerks.shutdown(wait=True)
        self._open = False


def main():
    outbox = TallyOutbox(lambda entry: time.sleep(0.6))
    outbox.offer("north gate")
    late = threading.Timer(0.3, outbox.offer, args=("south gate",))
    late.start()
    outbox.settle()
    late.join()


main()
