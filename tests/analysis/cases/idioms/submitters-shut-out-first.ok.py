# expect: nothing
import queue
import threading
import time


class Sink:
    def __init__(self):
        self._q = queue.Queue(8)
        self._gate = threading.Lock()
        self._open = True
        self.written = []
        self._thread = threading.Thread(target=self._drain)
        self._thread.start()

    def _drain(self):
        for item in iter(self._q.get, None):
            self.written.append(item)

    def write(self, item):
        with self._gate:
            if self._open:
                self._q.put(item)
            return self._open

    def close(self):
        with self._gate:
            was_open, self._open = self._open, False
        if was_open:
            self._q.put(None)
        self._thread.join()


def client():
    while sink.write("x"):
        accepted.append(1)


sink, accepted = Sink(), []
clients = [threading.Thread(target=client) for _ in range(2)]
for c in clients:
    c.start()
time.sleep(0.01)
sink.close()
for c in clients:
    c.join()
assert len(accepted) == len(sink.written)
