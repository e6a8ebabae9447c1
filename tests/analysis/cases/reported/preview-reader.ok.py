# expect: nothing
import queue
import threading


class Reader:
    def __init__(self, count):
        self._blocks = queue.Queue(2)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._fill, args=(count,))
        self._thread.start()

    def _fill(self, count):
        for n in range(count):
            if self._closed.is_set():
                return
            while not self._closed.is_set():
                try:
                    self._blocks.put(n, timeout=0.05)
                    break
                except queue.Full:
                    pass

    def read(self):
        return self._blocks.get()

    def close(self):
        self._closed.set()
        self._thread.join()


reader = Reader(1000)
print(reader.read())
threading.Event().wait(0.1)
reader.close()
