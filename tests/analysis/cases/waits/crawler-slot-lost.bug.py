# expect: borrowed-item-not-returned
import asyncio
import json


class Crawler:
    def __init__(self, pages, parallel=2):
        self._pages = pages
        self._slots = asyncio.Semaphore(parallel)
        self.titles = []

    async def _download(self, url):
        await asyncio.sleep(0.001)
        return json.loads(self._pages[url])

    async def visit(self, url):
        await self._slots.acquire()
        page = await self._download(url)
        self._slots.release()
        self.titles.append(page["title"])

    async def run(self):
        return await asyncio.gather(*(self.visit(url) for url in self._pages), return_exceptions=True)


async def main():
    crawler = Crawler({"/a": "<html>", "/b": "", "/c": '{"title": "C"}'})
    await crawler.run()
    assert crawler.titles == ["C"]


asyncio.run(main())
