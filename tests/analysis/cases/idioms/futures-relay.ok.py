# expect: nothing
import queue
import threading
import weakref


def worker(ref, work):
    while True:
        item = work.get(block=True)
        if item is not None:
            item()
            del item
            continue
        executor = ref()
        if executor is None or executor.closed:
            work.put(None)
            return
        del executor


class Executor:
    def __init__(self):
        self.work = queue.SimpleQueue()
        self.closed = False
        self.threads = set()

    def submit(self, fn):
        self.work.put(fn)
        if len(self.threads) < 3:
            t = threading.Thread(target=worker, args=(weakref.ref(self), self.work))
            t.start()
            self.threads.add(t)

    def shutdown(self):
        self.closed = True
        self.work.put(None)
        for t in self.threads:
            t.join()


e = Executor()
for _ in range(5):
    e.submit(print)


e.shutdown()
