# expect: nothing
import threading


class Counter:
    def __init__(self, parent=None):
        self._lock = threading.Lock()
        self._parent = parent
        self.value = 0

    def child(self):
        return Counter(self)

    def add(self, amount):
        with self._lock:
            self.value += amount
            if self._parent is not None:
                self._parent.add(amount)

    def add_later(self, amount):
        with self._lock:
            timer = threading.Timer(0.01, lambda: self.add(amount))
            timer.start()
        return timer


total = Counter()
requests = total.child()
requests.add(2)
requests.add_later(3).join()
assert total.value == 5
