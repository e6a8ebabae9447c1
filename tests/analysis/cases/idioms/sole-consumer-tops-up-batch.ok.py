# expect: nothing
"""One thread reads the queue, so an item it has seen cannot be taken away."""

import queue
import threading


class Journal:
    def __init__(self):
        self._lines = queue.Queue(maxsize=16)
        self._scribe = threading.Thread(target=self._write)
        self._scribe.start()

    def _write(self):
        while True:
            page = [self._lines.get()]
            while len(page) < 8 and not self._lines.empty():
                page.append(self._lines.get())
            print(page)
            if None in page:
                return

    def record_and_close(self):
        try:
            for number in range(10):
                self._lines.put(number)
        finally:
            self._lines.put(None)
        self._scribe.join()


Journal().record_and_close()
