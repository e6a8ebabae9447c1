# expect: nothing
import queue
import threading


class Prefetch(threading.Thread):
    def __init__(self, source, depth=2):
        super().__init__(daemon=True)
        self.source = source
        self.buffer = queue.Queue(depth)
        self.error = None
        self.start()

    def run(self):
        try:
            for batch in self.source:
                self.buffer.put(batch)
        except BaseException as exc:
            self.error = exc
        self.buffer.put(None)

    def __iter__(self):
        return self

    def __next__(self):
        batch = self.buffer.get()
        if batch is None:
            if self.error:
                raise self.error
            raise StopIteration
        return batch


def batches():
    for text in ("1", "2", "n/a"):
        yield [int(text)]


try:
    print(list(Prefetch(batches())))
except ValueError as exc:
    print("bad sample:", exc)
