# expect: nothing
import contextlib
import queue
from concurrent.futures import ThreadPoolExecutor


class Box:
    """An MVar: whoever holds the value owns it."""

    def __init__(self, value):
        self._slot = queue.Queue(1)
        self._slot.put(value)

    @contextlib.contextmanager
    def borrow(self):
        value = self._slot.get()
        try:
            yield value
        finally:
            self._slot.put(value)


def hit(key):
    with box.borrow() as counts:
        counts[key] = counts.get(key, 0) + 1


box = Box({})
with ThreadPoolExecutor(4) as pool:
    list(pool.map(hit, "abab" * 10))
with box.borrow() as counts:
    assert counts == {"a": 20, "b": 20}
