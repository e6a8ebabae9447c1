# expect: nothing
import logging
import queue
import threading


class BackgroundWorker:
    def __init__(self):
        self._queue = queue.Queue(100)
        self._lock = threading.Lock()
        self._thread = None

    def _ensure_thread(self):
        with self._lock:
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._target, daemon=True)
                self._thread.start()

    def submit(self, callback):
        self._ensure_thread()
        try:
            self._queue.put_nowait(callback)
        except queue.Full:
            return False
        return True

    def flush(self):
        with self._lock:
            self._queue.join()

    def _target(self):
        while True:
            callback = self._queue.get()
            try:
                callback()
            except Exception:
                logging.exception("callback")
            finally:
                self._queue.task_done()


worker, calls = BackgroundWorker(), []
worker.flush()
worker.submit(lambda: calls.append(1))
worker.flush()
assert calls == [1]
