# expect: nothing
import queue
import threading
import time


class Transport:
    def __init__(self):
        self._queue = queue.Queue(30)
        threading.Thread(target=self._target, daemon=True).start()

    def _target(self):
        while True:
            event = self._queue.get()
            try:
                print("sent", event)
            finally:
                self._queue.task_done()

    def send(self, event):
        self._queue.put(event)

    def flush(self, timeout):
        deadline = time.time() + timeout
        with self._queue.all_tasks_done:
            while self._queue.unfinished_tasks:
                delay = deadline - time.time()
                if delay <= 0:
                    return False
                self._queue.all_tasks_done.wait(timeout=delay)
        return True


transport = Transport()
transport.send("crash")
assert transport.flush(1)
