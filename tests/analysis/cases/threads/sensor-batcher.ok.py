# expect: nothing
import queue
import threading


class Batcher:
    def __init__(self, size):
        self.size = size
        self.pending = []
        self.batches = queue.Queue(maxsize=2)
        self.totals = []
        self.uploader = threading.Thread(target=self._upload)

    def _upload(self):
        while batch := self.batches.get():
            self.totals.append(sum(batch))

    def add(self, reading):
        self.pending.append(reading)
        if len(self.pending) >= self.size:
            self._flush()

    def _flush(self):
        if self.pending:
            self.batches.put(self.pending[:])
            self.pending.clear()

    def __enter__(self):
        self.uploader.start()
        return self

    def __exit__(self, *exc):
        self._flush()
        self.batches.put(None)
        self.uploader.join()


with Batcher(4) as batcher:
    for value in range(10):
        batcher.add(value)
assert batcher.totals == [6, 22, 17]
