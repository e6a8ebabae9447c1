# expect: priority-without-tie-breaker
import asyncio
from dataclasses import dataclass, field


@dataclass
class Request:
    url: str
    headers: dict = field(default_factory=dict)


@dataclass(order=True)
class Entry:
    depth: int
    request: Request


async def main():
    frontier = asyncio.PriorityQueue(100)
    for url in ("/", "/docs", "/blog", "/docs/api"):
        await frontier.put(Entry(url.count("/"), Request(url)))
    while not frontier.empty():
        entry = await frontier.get()
        print(entry.request.url)


asyncio.run(main())
