# expect: nothing
import contextlib
import queue
import threading


class Reader:
    def __init__(self):
        self._blocks = queue.Queue(2)
        self._quit = threading.Event()
        self._thread = threading.Thread(target=self._fill)
        self._thread.start()

    def _fill(self):
        offset = 0
        while not self._quit.is_set():
            self._blocks.put(offset)
            offset += 512

    def read(self):
        return self._blocks.get()

    def close(self):
        self._quit.set()
        while self._thread.is_alive():
            try:
                self._blocks.get(timeout=0.01)
            except queue.Empty:
                pass
        self._thread.join()


with contextlib.closing(Reader()) as reader:
    assert [reader.read(), reader.read()] == [0, 512]
