# expect: nothing
import logging
import queue
import threading
import time


class Segment:
    def __init__(self):
        self.lock = threading.Lock()
        self.rows = []

    def append(self, row):
        with self.lock:
            self.rows.append(row)


class Wal:
    def __init__(self):
        self.segment = Segment()
        self._rows = queue.Queue(50)
        threading.Thread(target=self._writer, daemon=True).start()

    def _writer(self):
        while True:
            row = self._rows.get()
            try:
                time.sleep(0.005)
                self.segment.append(row)
            except Exception:
                logging.exception("write")
            finally:
                self._rows.task_done()

    def write(self, row):
        self._rows.put(row)

    def sync(self):
        self._rows.join()

    def snapshot(self):
        self.sync()
        with self.segment.lock:
            return list(self.segment.rows)


wal = Wal()
for n in range(5):
    wal.write(n)
assert len(wal.snapshot()) == 5
