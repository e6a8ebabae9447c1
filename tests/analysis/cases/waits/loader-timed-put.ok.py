# expect: nothing
import queue
import threading

_END = object()


class BatchLoader:
    def __init__(self, samples, size):
        self.samples = samples
        self.size = size

    def _offer(self, out, item, cancelled):
        while not cancelled.is_set():
            try:
                out.put(item, timeout=0.02)
                return True
            except queue.Full:
                pass
        return False

    def _fill(self, out, cancelled):
        for start in range(0, len(self.samples), self.size):
            if not self._offer(out, self.samples[start : start + self.size], cancelled):
                return
        self._offer(out, _END, cancelled)

    def __iter__(self):
        out = queue.Queue(maxsize=2)
        cancelled = threading.Event()
        threading.Thread(target=self._fill, args=(out, cancelled)).start()
        try:
            while True:
                batch = out.get()
                if batch is _END:
                    return
                yield batch
        finally:
            cancelled.set()


def train(loader, max_steps):
    for step, batch in enumerate(loader):
        print(step, sum(batch))
        if step == max_steps:
            break


train(BatchLoader(list(range(1000)), 10), max_steps=2)
