# expect: nothing
import functools
import threading
from concurrent.futures import ThreadPoolExecutor


def synchronized(method):
    @functools.wraps(method)
    def wrapper(self, *args):
        with self._lock:
            return method(self, *args)

    return wrapper


class Metrics:
    def __init__(self, batch):
        self._lock = threading.RLock()
        self._batch = batch
        self._points = []

    @synchronized
    def record(self, value):
        self._points.append(value)
        if len(self._points) >= self._batch:
            self.flush()

    @synchronized
    def flush(self):
        print("sending", self._points)
        self._points = []


if __name__ == "__main__":
    metrics = Metrics(batch=4)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(metrics.record, range(10)))
    metrics.flush()
