# expect: nothing
import contextlib
import io
import queue


class Resource:
    def __init__(self, limit):
        self._resource = queue.LifoQueue()
        for _ in range(limit):
            self._resource.put_nowait(io.BytesIO())

    @contextlib.contextmanager
    def acquire(self, block=False, timeout=None):
        try:
            r = self._resource.get(block=block, timeout=timeout)
        except queue.Empty:
            raise RuntimeError("limit exceeded")
        try:
            yield r
        finally:
            self._resource.put_nowait(r)


pool = Resource(2)
for _ in range(5):
    with pool.acquire(block=True) as channel:
        channel.write(b"x")
