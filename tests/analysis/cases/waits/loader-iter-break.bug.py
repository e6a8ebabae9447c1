# expect: leaked-worker
import queue
import threading

_END = object()


class BatchLoader:
    def __init__(self, samples, size):
        self.samples = samples
        self.size = size

    def _fill(self, out):
        for start in range(0, len(self.samples), self.size):
            out.put(self.samples[start : start + self.size])
        out.put(_END)

    def __iter__(self):
        out = queue.Queue(maxsize=2)
        threading.Thread(target=self._fill, args=(out,)).start()
        while True:
            batch = out.get()
            if batch is _END:
                return
            yield batch


def train(loader, max_steps):
    for step, batch in enumerate(loader):
        print(step, sum(batch))
        if step == max_steps:
            break


train(BatchLoader(list(range(1000)), 10), max_steps=2)
