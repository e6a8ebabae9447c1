# expect: nothing
import functools
import queue
import threading
from collections import Counter


def synchronized(method):
    @functools.wraps(method)
    def locked(self, *args):
        with self._lock:
            return method(self, *args)

    return locked


class Office:
    def __init__(self, things):
        self._lock = threading.RLock()
        self._box = queue.Queue()
        self.shelves = Counter()
        for thing in things:
            self._box.put(thing)

    @synchronized
    def waiting(self):
        return not self._box.empty()

    @synchronized
    def take(self):
        return self._box.get() if self.waiting() else None

    @synchronized
    def shelve(self, kind):
        self.shelves[kind] += 1

    def sort_box(self):
        while (thing := self.take()) is not None:
            try:
                kind = thing.split()[1]
            except Exception:
                kind = "other"
            self.shelve(kind)


office = Office(["red scarf", "blue scarf", "key", "black umbrella"] * 10)
volunteers = [threading.Thread(target=office.sort_box) for _ in range(3)]
for volunteer in volunteers:
    volunteer.start()
for volunteer in volunteers:
    volunteer.join()
assert office.shelves == {"scarf": 20, "other": 10, "umbrella": 10}
