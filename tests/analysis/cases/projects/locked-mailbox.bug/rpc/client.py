from .base import Endpoint


class Client(Endpoint):
    def wait(self):
        with self._lock:
            self.outstanding += 1
            return self._replies.get()
