# expect: join-returns-early
import asyncio


class Sync:
    def __init__(self):
        self.keys = asyncio.Queue(4)
        self.copied = []

    async def list_pages(self):
        for page in range(3):
            await asyncio.sleep(0.02)
            await self.keys.put(f"key-{page}")

    async def copy(self):
        while True:
            key = await self.keys.get()
            try:
                self.copied.append(key)
            finally:
                self.keys.task_done()

    async def run(self):
        lister = asyncio.create_task(self.list_pages())
        copiers = [asyncio.create_task(self.copy()) for _ in range(2)]
        await self.keys.join()
        for task in copiers:
            task.cancel()
        assert len(self.copied) == 3


asyncio.run(Sync().run())
