# expect: nothing
import multiprocessing
import os
import queue
import threading
import time


class Metrics:
    def __init__(self):
        self._boot()

    def _boot(self):
        self._points = queue.Queue(100)
        self._thread = threading.Thread(target=self._ship, daemon=True)
        self._thread.start()

    def _ship(self):
        while True:
            point = self._points.get()
            try:
                print("metric", point)
            finally:
                self._points.task_done()

    def count(self, name):
        self._points.put(name)

    def flush(self):
        self._points.join()


metrics = Metrics()
os.register_at_fork(after_in_child=metrics._boot)


def resize(image):
    metrics.count("resized")
    metrics.flush()
    return image * 2


if __name__ == "__main__":
    time.sleep(0.02)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(resize, [1, 2]) == [2, 4]
