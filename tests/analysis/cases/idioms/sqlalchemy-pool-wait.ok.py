# expect: nothing
import collections
import threading
import time


class Store:
    def __init__(self):
        self.items = collections.deque()
        self.not_empty = threading.Condition(threading.RLock())

    def _wait(self, remaining):
        self.not_empty.wait(remaining)

    def get(self, timeout):
        with self.not_empty:
            end = time.monotonic() + timeout
            while not self.items:
                remaining = end - time.monotonic()
                if remaining <= 0:
                    raise TimeoutError
                self._wait(remaining)
            return self.items.popleft()

    def put(self, item):
        with self.not_empty:
            self.items.append(item)
            self.not_empty.notify()


s = Store()
threading.Timer(0.05, s.put, ["conn"]).start()
print(s.get(2))
