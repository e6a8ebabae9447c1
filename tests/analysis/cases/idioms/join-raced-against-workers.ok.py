# expect: nothing
import asyncio


async def fetch(urls, pages):
    while True:
        url = await urls.get()
        try:
            if not url:
                raise ValueError("blank url")
            pages.append(url)
        finally:
            urls.task_done()


async def crawl(seeds):
    urls, pages = asyncio.Queue(), []
    for seed in seeds:
        urls.put_nowait(seed)
    workers = [asyncio.create_task(fetch(urls, pages)) for _ in range(2)]
    drained = asyncio.create_task(urls.join())
    done, pending = await asyncio.wait([drained, *workers], return_when=asyncio.FIRST_COMPLETED)
    for task in pending:
        task.cancel()
    for task in done:
        task.result()
    return pages


try:
    asyncio.run(crawl(["a", "", "", "b"]))
except ValueError as exc:
    print("crawl failed:", exc)
