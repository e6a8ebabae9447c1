# expect: nothing
import asyncio

SITE = {"/": ["/a", "/b"], "/a": ["/b"], "/b": []}


class Crawler:
    def __init__(self):
        self.todo = asyncio.Queue()
        self.seen = set()

    async def fetch(self, url):
        await asyncio.sleep(0)
        for link in SITE.get(url, []):
            self.todo.put_nowait(link)

    async def work(self):
        while True:
            url = await self.todo.get()
            if url in self.seen:
                self.todo.task_done()
                continue
            self.seen.add(url)
            try:
                await self.fetch(url)
            except Exception as exc:
                print(url, exc)
            finally:
                self.todo.task_done()

    async def crawl(self):
        self.todo.put_nowait("/")
        workers = [asyncio.create_task(self.work()) for _ in range(3)]
        await self.todo.join()
        for w in workers:
            w.cancel()


asyncio.run(Crawler().crawl())
