# expect: unorderable-sentinel
import itertools
import queue
import threading


class PriorityPool:
    def __init__(self):
        self._work = queue.PriorityQueue(32)
        self._order = itertools.count(1)
        self._thread = threading.Thread(target=self._worker, daemon=True)

    def submit(self, fn, priority):
        self._work.put((priority, next(self._order), fn))

    def _worker(self):
        while True:
            entry = self._work.get()
            if entry is None:
                return
            entry[2]()

    def run_all(self):
        self._work.put(None)
        self._thread.start()
        self._thread.join()


pool = PriorityPool()
pool.submit(lambda: print("a"), 1)
pool.submit(lambda: print("b"), 1)
pool.run_all()
