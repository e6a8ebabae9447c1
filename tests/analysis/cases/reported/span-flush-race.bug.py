# expect: empty-then-get
import queue
import threading


class Reporter:
    def __init__(self):
        self._spans = queue.Queue(maxsize=64)
        self._connected = threading.Barrier(2)
        self.sent = []

    def record(self, span):
        self._spans.put(span)

    def _connect(self):
        self._connected.wait()

    def flush(self):
        while not self._spans.empty():
            self._connect()
            span = self._spans.get()
            self.sent.append(span)


reporter = Reporter()
reporter.record({"op": "db"})
timer = threading.Thread(target=reporter.flush)
timer.start()
reporter.flush()
timer.join()
assert len(reporter.sent) == 1
