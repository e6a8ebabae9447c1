# expect: task-done-outside-finally, missing-task-done
import json
import logging
from queue import Queue
from threading import Thread

log = logging.getLogger("hooks")


class Hooks:
    def __init__(self, workers=2):
        self._q = Queue(maxsize=50)
        self.delivered = []
        for _ in range(workers):
            Thread(target=self._loop, daemon=True).start()

    def _loop(self):
        while True:
            event = self._q.get()
            try:
                self.delivered.append(json.dumps(event))
                self._q.task_done()
            except Exception:
                log.error("could not deliver %r", event)

    def emit(self, **event):
        self._q.put(event)

    def __enter__(self):
        return self

    def __exit__(self, *exc):
        self._q.join()


with Hooks() as hooks:
    hooks.emit(kind="push")
    hooks.emit(kind="tag", refs={"v1"})
