# expect: full-queue-deadlock
import queue
import threading


class Uploader:
    def __init__(self, threads=2):
        self.chunks = queue.Queue(maxsize=threads * 2)
        self.threads = [threading.Thread(target=self._work) for _ in range(threads)]

    def _work(self):
        for chunk in iter(self.chunks.get, None):
            print("uploaded", chunk)

    def _start(self):
        for t in self.threads:
            t.start()

    def _enqueue(self, size):
        for offset in range(0, size, 10):
            self.chunks.put(offset)

    def upload(self, size):
        self._enqueue(size)
        self._start()
        for _ in self.threads:
            self.chunks.put(None)
        for t in self.threads:
            t.join()


Uploader().upload(200)
