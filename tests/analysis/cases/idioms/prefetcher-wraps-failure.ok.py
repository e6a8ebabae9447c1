# expect: nothing
import queue
import threading


class _Failure:
    def __init__(self, exc):
        self.exc = exc


class Prefetch:
    def __init__(self, iterable, depth=2):
        self._buffer = queue.Queue(depth)
        threading.Thread(target=self._fill, args=(iter(iterable),), daemon=True).start()

    def _fill(self, it):
        try:
            while True:
                self._buffer.put(next(it))
        except BaseException as exc:
            self._buffer.put(_Failure(exc))

    def __iter__(self):
        return self

    def __next__(self):
        item = self._buffer.get()
        if isinstance(item, _Failure):
            self._buffer.put(item)
            raise item.exc
        return item


assert list(Prefetch(map(int, "123"))) == [1, 2, 3]
try:
    list(Prefetch(map(int, "1x3")))
except ValueError:
    print("surfaced")
