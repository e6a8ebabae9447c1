# expect: nothing
import queue
import threading


class Background(threading.Thread):
    def __init__(self, generator, max_prefetch=1):
        super().__init__(daemon=True)
        self.queue = queue.Queue(max_prefetch)
        self.generator = generator
        self.start()

    def run(self):
        try:
            for item in self.generator:
                self.queue.put((True, item))
        except Exception as exc:
            self.queue.put((False, exc))
        else:
            self.queue.put((False, StopIteration()))

    def __iter__(self):
        return self

    def __next__(self):
        ok, item = self.queue.get()
        if ok:
            return item
        raise item


def batches():
    for line in ("1", "2", "oops"):
        yield int(line)


try:
    print(list(Background(batches())))
except ValueError:
    print("bad sample")
