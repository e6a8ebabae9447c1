# expect: nothing
import asyncio


class Frontier:
    def __init__(self):
        self.requests = asyncio.Queue(100)

    async def finished(self):
        await self.requests.join()


class Engine:
    def __init__(self, frontier):
        self.frontier = frontier
        self.pages = []

    async def _download(self):
        while True:
            url = await self.frontier.requests.get()
            try:
                await asyncio.sleep(0.03)
                self.pages.append(url)
            finally:
                self.frontier.requests.task_done()

    async def crawl(self, urls):
        slots = [asyncio.create_task(self._download()) for _ in range(2)]
        for url in urls:
            await self.frontier.requests.put(url)
        await self.frontier.finished()
        for slot in slots:
            slot.cancel()
        return self.pages


assert len(asyncio.run(Engine(Frontier()).crawl(list("abcd")))) == 4
