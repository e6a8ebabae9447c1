# expect: nothing
import queue
import threading


class Merge:
    def __init__(self, sources):
        self._out = queue.Queue(4)
        self._all_done = threading.Barrier(len(sources), action=self._close)
        for source in sources:
            threading.Thread(target=self._pump, args=(source,)).start()

    def _close(self):
        self._out.put(StopIteration)

    def _pump(self, source):
        try:
            for value in source:
                self._out.put(value)
        finally:
            self._all_done.wait()

    def __iter__(self):
        while (value := self._out.get()) is not StopIteration:
            yield value


assert sorted(Merge([range(3), range(3, 9), []])) == list(range(9))
