# expect: nothing
import threading
from collections import OrderedDict


class Lru:
    def __init__(self, capacity):
        self._capacity = capacity
        self._data = OrderedDict()
        self._mutex = threading.Condition()

    @property
    def size(self):
        with self._mutex:
            return len(self._data)

    def _trim(self):
        while self.size > self._capacity:
            self._data.popitem(last=False)

    def store(self, key, value):
        with self._mutex:
            self._data[key] = value
            self._trim()


cache = Lru(2)
for key in "abc":
    cache.store(key, key.upper())
assert cache.size == 2
