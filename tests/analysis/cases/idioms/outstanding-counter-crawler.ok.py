# expect: nothing
import queue
import threading

TREE = {"/": ["/a", "/b"], "/a": ["/a/1", "/a/2"]}


class Walker:
    WORKERS = 3

    def __init__(self):
        self._dirs = queue.LifoQueue()
        self._lock = threading.Lock()
        self._outstanding = 0
        self.visited = []

    def _add(self, path):
        with self._lock:
            self._outstanding += 1
        self._dirs.put(path)

    def _finish_one(self):
        with self._lock:
            self._outstanding -= 1
            idle = not self._outstanding
        if idle:
            for _ in range(self.WORKERS):
                self._dirs.put(None)

    def _work(self):
        for path in iter(self._dirs.get, None):
            try:
                self.visited.append(path)
                for child in TREE.get(path, ()):
                    self._add(child)
            finally:
                self._finish_one()

    def walk(self, root):
        self._add(root)
        threads = [threading.Thread(target=self._work) for _ in range(self.WORKERS)]
        for t in threads:
            t.start()
        for t in threads:
            t.join()
        return self.visited


assert len(Walker().walk("/")) == 5
