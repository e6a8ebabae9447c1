# expect: nothing
import atexit
import queue
import threading


class MetricsWriter:
    def __init__(self):
        self._points = queue.Queue(maxsize=256)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def _run(self):
        for point in iter(self._points.get, None):
            print(point)

    def gauge(self, name, value):
        self._points.put((name, value))

    def close(self):
        self._points.put(None)
        self._thread.join()


metrics = MetricsWriter()
metrics.gauge("startup_ms", 12)
