import queue
import threading


class Endpoint:
    def __init__(self):
        self._lock = threading.Lock()
        self._replies = queue.Queue(4)
        self.outstanding = 0

    def deliver(self, reply):
        with self._lock:
            self.outstanding -= 1
        self._replies.put(reply)
