# expect: join-returns-early
import queue
import threading
import time


class Lister(threading.Thread):
    def __init__(self, prefix, found):
        super().__init__(daemon=True)
        self.prefix, self.found = prefix, found

    def run(self):
        for page in range(3):
            time.sleep(0.02)
            self.found(f"{self.prefix}/{page}")


class Sync:
    def __init__(self, prefixes):
        self._keys = queue.Queue(10)
        self._listers = [Lister(p, self._keys.put) for p in prefixes]
        self.copied = []

    def _copy(self):
        while True:
            key = self._keys.get()
            try:
                self.copied.append(key)
            finally:
                self._keys.task_done()

    def start(self):
        threading.Thread(target=self._copy, daemon=True).start()
        for lister in self._listers:
            lister.start()

    def wait(self):
        self._keys.join()


sync = Sync(["a", "b"])
sync.start()
sync.wait()
assert len(sync.copied) == 6
