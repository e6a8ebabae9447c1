# expect: nothing
import queue
import threading
import time


class Transport:
    def __init__(self):
        self._q = queue.Queue(30)
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        while True:
            callback = self._q.get()
            try:
                callback()
            except Exception as exc:
                print(exc)
            finally:
                self._q.task_done()

    def submit(self, callback):
        try:
            self._q.put_nowait(callback)
        except queue.Full:
            return False
        return True

    def flush(self, timeout):
        deadline = time.monotonic() + timeout
        with self._q.all_tasks_done:
            while self._q.unfinished_tasks:
                left = deadline - time.monotonic()
                if left <= 0:
                    return False
                self._q.all_tasks_done.wait(left)
        return True


t = Transport()
t.submit(lambda: print("sent"))
assert t.flush(1)
