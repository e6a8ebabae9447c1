# expect: nothing
import asyncio


class Request:
    def __init__(self, url, priority=0):
        self.url = url
        self.priority = priority

    def __lt__(self, other):
        return self.url < other.url


class Scheduler:
    def __init__(self):
        self.pending = asyncio.PriorityQueue(100)
        self.seen = set()

    async def enqueue(self, request):
        if request.url not in self.seen:
            self.seen.add(request.url)
            await self.pending.put((-request.priority, request))

    async def next_request(self):
        _, request = await self.pending.get()
        return request


async def main():
    scheduler = Scheduler()
    for url in ("/a", "/b"):
        await scheduler.enqueue(Request(url))
    print((await scheduler.next_request()).url)


asyncio.run(main())
