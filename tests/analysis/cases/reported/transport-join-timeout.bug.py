# expect: unsupported-queue-call
import queue
import threading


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
        self._queue.join(timeout=timeout)
        return True


transport = Transport()
transport.send("crash")
assert transport.flush(1)
