# expect: nothing
import logging
import queue
import threading


class Build:
    def __init__(self, targets):
        self._todo = queue.Queue()
        for target in targets:
            self._todo.put(target)
        self.built = []

    def _help(self):
        while True:
            try:
                target = self._todo.get_nowait()
            except queue.Empty:
                return
            try:
                self.built.append(target.upper())
            except Exception:
                logging.exception("build")
            finally:
                self._todo.task_done()

    def run(self, jobs=1):
        for _ in range(jobs - 1):
            threading.Thread(target=self._help).start()
        self._help()
        self._todo.join()
        return sorted(self.built)


assert Build(["a", "b"]).run() == ["A", "B"]
assert Build(["a", "b", "c"]).run(jobs=3) == ["A", "B", "C"]
