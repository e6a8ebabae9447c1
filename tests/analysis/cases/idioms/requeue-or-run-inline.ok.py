# expect: nothing
import logging
import queue
import threading


class Splitter:
    def __init__(self):
        self._ranges = queue.Queue(2)
        self.leaves = []

    def _fork(self, lo, hi):
        try:
            self._ranges.put((lo, hi), False)
        except queue.Full:
            self._split(lo, hi)

    def _split(self, lo, hi):
        if hi - lo == 1:
            self.leaves.append(lo)
        else:
            self._fork(lo, (lo + hi) // 2)
            self._fork((lo + hi) // 2, hi)

    def _work(self):
        while True:
            bounds = self._ranges.get()
            try:
                self._split(*bounds)
            except Exception:
                logging.exception("split")
            finally:
                self._ranges.task_done()

    def run(self, n):
        self._ranges.put((0, n))
        for _ in range(2):
            threading.Thread(target=self._work, daemon=True).start()
        self._ranges.join()
        return sorted(self.leaves)


assert Splitter().run(32) == list(range(32))
