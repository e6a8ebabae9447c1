# expect: nothing
import asyncio


async def headlines(source, count):
    for n in range(count):
        await asyncio.sleep(0.002)
        yield f"{source} story {n}"


async def merge(*feeds):
    merged = asyncio.Queue(maxsize=32)
    end = object()

    async def pump(feed):
        try:
            async for story in feed:
                await merged.put(story)
        finally:
            await merged.put(end)

    pumps = [asyncio.create_task(pump(feed)) for feed in feeds]
    for _ in pumps:
        while (story := await merged.get()) is not end:
            yield story
    await asyncio.gather(*pumps)


async def main():
    page = [s async for s in merge(headlines("local", 1), headlines("world", 6))]
    assert len(page) == 7, page


asyncio.run(main())
