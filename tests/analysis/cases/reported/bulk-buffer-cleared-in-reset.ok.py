# expect: nothing
import queue
import threading
import time


class Buffer:
    def __init__(self, limit):
        self.limit = limit
        self.reset_count = 0
        self.actions = []

    def reset(self):
        self.reset_count += 1
        self.actions = []


class BulkIndexer(Buffer):
    def __init__(self):
        super().__init__(3)
        self._bulks = queue.Queue(10)
        self.indexed = []
        self._thread = threading.Thread(target=self._send)
        self._thread.start()

    def _send(self):
        for bulk in iter(self._bulks.get, None):
            time.sleep(0.01)
            self.indexed.extend(bulk)

    def index(self, doc):
        self.actions.append(doc)
        if len(self.actions) >= self.limit:
            self.flush()

    def flush(self):
        self._bulks.put(self.actions)
        self.reset()

    def close(self):
        self.flush()
        self._bulks.put(None)
        self._thread.join()


indexer = BulkIndexer()
for n in range(7):
    indexer.index(n)
indexer.close()
assert indexer.indexed == list(range(7))
