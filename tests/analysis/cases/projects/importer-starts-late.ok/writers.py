import queue
import threading

import settings


class WriterPool:
    def __init__(self):
        self._rows = queue.Queue(settings.BACKLOG)
        self._threads = [threading.Thread(target=self._write) for _ in range(settings.WRITERS)]
        self.written = []

    def _write(self):
        for row in iter(self._rows.get, None):
            self.written.append(row)

    def add(self, row):
        self._rows.put(row)

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exc):
        for _ in self._threads:
            self._rows.put(None)
        for thread in self._threads:
            thread.join()
