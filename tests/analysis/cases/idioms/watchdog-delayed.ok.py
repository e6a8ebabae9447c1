# expect: nothing
import collections
import threading


class Delayed:
    def __init__(self):
        self._lock = threading.Lock()
        self._not_empty = threading.Condition(self._lock)
        self._items = collections.deque()
        self._closed = False

    def put(self, item):
        self._lock.acquire()
        self._items.append(item)
        self._not_empty.notify()
        self._lock.release()

    def get(self):
        while True:
            self._not_empty.acquire()
            while len(self._items) == 0 and not self._closed:
                self._not_empty.wait()
            if self._closed:
                self._not_empty.release()
                return None
            head = self._items[0]
            self._not_empty.release()
            with self._lock:
                if len(self._items) > 0 and self._items[0] is head:
                    self._items.popleft()
                    return head


d = Delayed()
threading.Thread(target=d.put, args=("moved",)).start()
assert d.get() == "moved"
