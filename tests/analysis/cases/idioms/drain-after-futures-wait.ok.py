# expect: nothing
import contextlib
import queue
from concurrent.futures import ThreadPoolExecutor, wait


class Audit:
    def __init__(self):
        self._pool = ThreadPoolExecutor(3)
        self._issues = queue.Queue()

    def _check(self, name):
        if name.startswith("_"):
            self._issues.put(name)

    def run(self, names):
        pending = {self._pool.submit(self._check, name): name for name in names}
        wait(pending)
        return sorted(self._issues.get_nowait() for _ in range(self._issues.qsize()))

    def close(self):
        self._pool.shutdown()


with contextlib.closing(Audit()) as audit:
    assert audit.run(["a", "_b", "_c"]) == ["_b", "_c"]
