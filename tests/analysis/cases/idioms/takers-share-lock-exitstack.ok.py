# expect: nothing
import contextlib
import queue
import threading


class Shards:
    def __init__(self):
        self._guard = threading.Lock()
        self._todo = queue.Queue()
        for shard in range(12):
            self._todo.put(shard)
        self.seen = []

    def _claim(self):
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._guard)
            remaining = self._todo.qsize()
            return self._todo.get() if remaining else None

    def run(self):
        while (shard := self._claim()) is not None:
            self.seen.append(shard)


shards = Shards()
threads = [threading.Thread(target=shards.run) for _ in range(3)]
for t in threads:
    t.start()
for t in threads:
    t.join()
assert len(shards.seen) == 12
