# expect: sentinel-skipped-on-error
import queue
import threading


class Prefetch(threading.Thread):
    def __init__(self, source, depth=2):
        super().__init__(daemon=True)
        self.source = source
        self.buffer = queue.Queue(depth)
        self.start()

    def run(self):
        for batch in self.source:
            self.buffer.put(batch)
        self.buffer.put(None)

    def __iter__(self):
        return self

    def __next__(self):
        batch = self.buffer.get()
        if batch is None:
            raise StopIteration
        return batch


def batches():
    for text in ("1", "2", "n/a"):
        yield [int(text)]


try:
    print(list(Prefetch(batches())))
except ValueError as exc:
    print("bad sample:", exc)
