# expect: sentinel-skipped-on-error
import asyncio
from contextlib import aclosing
from dataclasses import dataclass

_END = object()


class FeedError(Exception):
    pass


@dataclass
class Feed:
    name: str
    entries: list

    async def headlines(self):
        for entry in self.entries:
            await asyncio.sleep(0.005)
            if "title" not in entry:
                raise FeedError(f"{self.name}: an entry has no title")
            yield f"[{self.name}] {entry['title']}"


async def merge(*sources):
    """Yield the items of several async iterators as they arrive."""
    merged = asyncio.Queue(maxsize=8)

    async def pump(source):
        async for item in source:
            await merged.put(item)
        await merged.put(_END)

    pumps = [asyncio.create_task(pump(source)) for source in sources]
    running = len(pumps)
    try:
        while running:
            item = await merged.get()
            if item is _END:
                running -= 1
            else:
                yield item
    finally:
        for task in pumps:
            task.cancel()
        await asyncio.gather(*pumps, return_exceptions=True)


async def main():
    feeds = [
        Feed("town", [{"title": "Bridge reopens"}, {"title": "Fair on Saturday"}]),
        Feed("sport", [{"title": "Rovers draw"}, {"summary": "Late kick-off"}]),
    ]
    try:
        async with aclosing(merge(*(feed.headlines() for feed in feeds))) as headlines:
            async for headline in headlines:
                print(headline)
    except FeedError as error:
        print("the briefing is incomplete:", error)


if __name__ == "__main__":
    asyncio.run(main())
