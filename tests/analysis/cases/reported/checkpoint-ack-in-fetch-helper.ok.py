# expect: nothing
import logging
import queue
import threading
import time


class Store:
    def __init__(self):
        self.saved = []

    def save(self, step):
        time.sleep(0.03)
        self.saved.append(step)


class AsyncSaver:
    def __init__(self, store):
        self._store = store
        self._pending = queue.Queue(4)
        threading.Thread(target=self._loop, daemon=True).start()

    def _next(self):
        step = self._pending.get()
        return step

    def _loop(self):
        while True:
            step = self._next()
            try:
                self._store.save(step)
            except Exception:
                logging.exception("save failed")
            finally:
                self._pending.task_done()

    def save(self, step):
        self._pending.put(step)

    def wait_until_finished(self):
        self._pending.join()


store = Store()
saver = AsyncSaver(store)
for step in (100, 200):
    saver.save(step)
saver.wait_until_finished()
assert store.saved == [100, 200]
