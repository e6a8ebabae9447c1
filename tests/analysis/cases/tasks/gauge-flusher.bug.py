# expect: unhandled-empty-or-full
import asyncio
from queue import Empty


class Flusher:
    batch_size = 4

    def __init__(self):
        self.points = asyncio.Queue(maxsize=64)
        self.sent = []

    async def next_batch(self):
        batch = [await self.points.get()]
        while len(batch) < self.batch_size:
            try:
                batch.append(self.points.get_nowait())
            except Empty:
                break
        return batch

    async def flush(self, count):
        while len(self.sent) < count:
            self.sent.extend(await self.next_batch())


async def main():
    flusher = Flusher()
    for i in range(6):
        await flusher.points.put(("cpu", i))
    await flusher.flush(6)
    print(flusher.sent)


asyncio.run(main())
