# expect: nothing
import asyncio


class Batcher:
    def __init__(self):
        self._rows = asyncio.Queue(100)

    async def add(self, row):
        await self._rows.put(row)

    async def next_batch(self, linger):
        batch = [await self._rows.get()]
        while len(batch) < 10:
            try:
                batch.append(await asyncio.wait_for(self._rows.get(), linger))
            except asyncio.TimeoutError:
                break
        return batch


async def main():
    batcher = Batcher()
    await batcher.add(1)
    await batcher.add(2)
    assert await batcher.next_batch(0.02) == [1, 2]
    await batcher.add(3)
    assert await batcher.next_batch(0.02) == [3]


asyncio.run(main())
