# expect: empty-then-get
import asyncio


class Limiter:
    async def __aenter__(self):
        await asyncio.sleep(0.01)

    async def __aexit__(self, *exc):
        return False


async def scrape(urls, limiter, pages):
    while not urls.empty():
        async with limiter:
            url = await urls.get()
            pages[url] = url.upper()


async def main():
    urls = asyncio.Queue()
    for n in range(5):
        urls.put_nowait(f"/page/{n}")
    pages, limiter = {}, Limiter()
    async with asyncio.TaskGroup() as group:
        for _ in range(3):
            group.create_task(scrape(urls, limiter, pages))
    assert len(pages) == 5


asyncio.run(main())
