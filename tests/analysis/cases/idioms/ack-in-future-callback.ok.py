# expect: nothing
import json
import queue
import threading
from concurrent.futures import ThreadPoolExecutor


class Dispatcher:
    def __init__(self):
        self._inbox = queue.Queue(8)
        self._slots = threading.BoundedSemaphore(3)
        self._pool = ThreadPoolExecutor(3)
        self.outcomes = []

    def _settled(self, future):
        self.outcomes.append(future)
        self._slots.release()
        self._inbox.task_done()

    def _pump(self):
        while True:
            message = self._inbox.get()
            self._slots.acquire()
            self._pool.submit(json.loads, message).add_done_callback(self._settled)

    def run(self, messages):
        threading.Thread(target=self._pump, daemon=True).start()
        for message in messages:
            self._inbox.put(message)
        self._inbox.join()
        self._pool.shutdown()


d = Dispatcher()
d.run(["1", "[", "2"])
assert len(d.outcomes) == 3
