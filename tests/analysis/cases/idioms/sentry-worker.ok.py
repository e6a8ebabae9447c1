# expect: nothing
import contextlib
import logging
import queue
import threading

TERMINATOR = object()


class Worker:
    def __init__(self):
        self._queue = queue.Queue(100)
        self._lock = threading.Lock()
        self._thread = None

    def submit(self, callback):
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._target, daemon=True)
                self._thread.start()
        try:
            self._queue.put_nowait(callback)
            return True
        except queue.Full:
            return False

    def flush(self):
        with self._lock:
            if self._thread is not None:
                self._queue.join()

    def kill(self):
        with self._lock:
            with contextlib.suppress(queue.Full):
                self._queue.put_nowait(TERMINATOR)
            self._thread = None

    def _target(self):
        while True:
            callback = self._queue.get()
            try:
                if callback is TERMINATOR:
                    break
                try:
                    callback()
                except Exception:
                    logging.exception("job failed")
            finally:
                self._queue.task_done()


w = Worker()
w.submit(print)
w.flush()
w.kill()
