# expect: nothing
import functools
import queue
import threading


class Gauge:
    def __init__(self, levels):
        self._levels = queue.Queue(64)
        for level in levels:
            self._levels.put_nowait(level)

    def __next__(self):
        level = self._levels.get()
        if level is None:
            raise StopIteration
        return level

    def retire(self):
        self._levels.put_nowait(None)


def _top_up(upstream, shelf, halt):
    try:
        while not halt.is_set():
            shelf.put((upstream.__next__(), None))
    except Exception as problem:
        shelf.put((None, problem))


class ReadAhead:
    def __init__(self, upstream, depth):
        self._upstream = upstream
        self._shelf = queue.Queue(maxsize=depth)
        self._halt = threading.Event()
        self._filler = None

    def _begin(self):
        if self._filler is not None:
            return
        job = functools.partial(_top_up, upstream=self._upstream, shelf=self._shelf, halt=self._halt)
        self._filler = threading.Thread(target=job, daemon=True)
        self._filler.start()

    def __next__(self):
        self._begin()
        level, problem = self._shelf.get()
        if problem is not None:
            self._end()
            raise problem
        return level

    def _sweep(self):
        while True:
            try:
                self._shelf.get_nowait()
            except queue.Empty:
                return

    def _end(self):
        if self._filler is None:
            return
        self._halt.set()
        self._sweep()
        self._filler.join()
        self._filler = None
        self._sweep()

    def retire(self):
        self._halt.set()
        self._sweep()
        self._upstream.retire()
        self._end()


if __name__ == "__main__":
    readings = ReadAhead(Gauge([1.4]), 4)
    print(next(readings))
    threading.Event().wait(0.2)
    readings.retire()
