# expect: nothing
import io
import threading
from concurrent.futures import ThreadPoolExecutor


class Bounded:
    def __init__(self, size):
        self._executor = ThreadPoolExecutor(2)
        self._semaphore = threading.Semaphore(size)
        self._tags = {}

    def submit(self, task, data, tag=None):
        semaphore = self._tags[tag] if tag else self._semaphore
        semaphore.acquire()
        future = self._executor.submit(task, data)
        future.add_done_callback(lambda f: semaphore.release())
        return future


def upload(stream):
    ex = Bounded(4)
    while True:
        data = stream.read(4)
        if not data:
            break
        ex.submit(len, data)
    ex._executor.shutdown()


upload(io.BytesIO(bytes(100)))
