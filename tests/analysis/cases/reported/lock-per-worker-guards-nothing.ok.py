# expect: nothing
import queue
import threading
import time


class Progress:
    def __init__(self):
        self.transferred = 0
        self.lock = threading.Lock()


def measure(part):
    time.sleep(0.005)
    return len(part)


class PartWorker(threading.Thread):
    def __init__(self, parts, progress):
        super().__init__()
        self.parts, self.progress = parts, progress
        self.lock = progress.lock

    def account(self, part):
        with self.lock:
            self.progress.transferred += measure(part)

    def run(self):
        for part in iter(self.parts.get, None):
            self.account(part)


parts, progress = queue.Queue(8), Progress()
workers = [PartWorker(parts, progress) for _ in range(4)]
for w in workers:
    w.start()
for _ in range(12):
    parts.put(b"12345")
for w in workers:
    parts.put(None)
for w in workers:
    w.join()
assert progress.transferred == 60
