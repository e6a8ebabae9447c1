# expect: blocking-queue-in-coroutine
from queue import Queue

import trio


class Exporter:
    def __init__(self, rows):
        self.rows = rows
        self.chunks = Queue(2)

    def _dump(self):
        try:
            for row in self.rows:
                self.chunks.put(repr(row))
        finally:
            self.chunks.put(None)

    async def collect(self):
        parts = []
        async with trio.open_nursery() as nursery:
            nursery.start_soon(trio.to_thread.run_sync, self._dump)
            while True:
                chunk = self.chunks.get()
                if chunk is None:
                    break
                parts.append(chunk)
        return parts


assert len(trio.run(Exporter(range(6)).collect)) == 6
