# expect: nothing
import multiprocessing
import queue
import threading


class Loader(multiprocessing.Process):
    def __init__(self, results):
        super().__init__()
        self.results = results
        self.local = None

    def _read(self):
        try:
            for n in range(5):
                self.local.put(lambda n=n: n * n)
        finally:
            self.local.put(None)

    def run(self):
        self.local = queue.Queue(2)
        threading.Thread(target=self._read).start()
        try:
            for thunk in iter(self.local.get, None):
                self.results.put(thunk())
        finally:
            self.results.put(None)


if __name__ == "__main__":
    results = multiprocessing.Queue(4)
    loader = Loader(results)
    loader.start()
    squares = list(iter(results.get, None))
    loader.join()
    assert squares == [0, 1, 4, 9, 16]
