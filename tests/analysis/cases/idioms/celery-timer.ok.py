# expect: nothing
import collections
import queue


class Entry:
    def __init__(self, fn):
        self.fn = fn

    def __lt__(self, other):
        return id(self) < id(other)


scheduled = collections.namedtuple("scheduled", "eta priority entry")


class Timer:
    def __init__(self):
        self._queue = queue.PriorityQueue(50)

    def call_at(self, eta, fn, priority=0):
        self._queue.put(scheduled(eta, priority, Entry(fn)))

    def fire(self):
        while not self._queue.empty():
            self._queue.get().entry.fn()


t = Timer()
t.call_at(1, print)
t.call_at(1, print)
t.fire()
