# expect: nothing
import functools
import queue
import threading


def synchronized(method):
    @functools.wraps(method)
    def wrapper(self, *args):
        with self._lock:
            return method(self, *args)

    return wrapper


class Tickets:
    def __init__(self, numbers):
        self._lock = threading.RLock()
        self._free = queue.Queue(len(numbers))
        for number in numbers:
            self._free.put(number)

    @synchronized
    def take(self):
        if self._free.empty():
            return None
        return self._free.get()


tickets = Tickets([1, 2, 3])
got = []
threads = [threading.Thread(target=lambda: got.append(tickets.take())) for _ in range(5)]
for t in threads:
    t.start()
for t in threads:
    t.join()
assert got.count(None) == 2
