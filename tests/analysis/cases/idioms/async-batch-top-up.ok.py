# expect: nothing
import asyncio


class Batcher:
    def __init__(self):
        self._rows = asyncio.Queue(32)
        self.batches = []

    def _top_up(self, batch):
        while len(batch) < 5 and not self._rows.empty():
            batch.append(self._rows.get_nowait())

    async def _flush_forever(self):
        while True:
            batch = [await self._rows.get()]
            self._top_up(batch)
            try:
                await asyncio.sleep(0)
                self.batches.append(batch)
            finally:
                for _ in batch:
                    self._rows.task_done()

    async def load(self, rows):
        tasks = [asyncio.create_task(self._flush_forever()) for _ in range(2)]
        for row in rows:
            await self._rows.put(row)
        await self._rows.join()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        return sum(map(len, self.batches))


assert asyncio.run(Batcher().load(range(50))) == 50
