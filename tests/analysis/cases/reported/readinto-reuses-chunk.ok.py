# expect: nothing
import io
import queue
import threading
import time


class Hasher:
    def __init__(self):
        self.chunks = queue.Queue(8)
        self.seen = bytearray()
        self.thread = threading.Thread(target=self._run)
        self.thread.start()

    def _run(self):
        while (entry := self.chunks.get()) is not None:
            chunk, size = entry
            time.sleep(0.005)
            self.seen += chunk[:size]

    def update(self, chunk, size):
        self.chunks.put((chunk, size))

    def finish(self):
        self.chunks.put(None)
        self.thread.join()


def copy_through(source, hasher):
    chunk = bytearray(4)
    try:
        while size := source.readinto(chunk):
            hasher.update(bytes(chunk), size)
    finally:
        hasher.finish()


hasher = Hasher()
copy_through(io.BytesIO(b"aaaabbbbcccc"), hasher)
assert hasher.seen == b"aaaabbbbcccc"
