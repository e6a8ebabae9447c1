# expect: nothing
import asyncio
import itertools
from collections import defaultdict
from functools import partial


class Ticker:
    def __init__(self):
        self.clients = defaultdict(partial(asyncio.Queue, maxsize=16))

    async def publish(self):
        for price in itertools.count():
            for inbox in self.clients.values():
                if inbox.full():
                    inbox.get_nowait()
                inbox.put_nowait(price)
            await asyncio.sleep(0)

    async def watch(self, name):
        for _ in range(3):
            print(await self.clients[name].get())
            await asyncio.sleep(0.05)


async def main():
    ticker = Ticker()
    feed = asyncio.create_task(ticker.publish())
    await ticker.watch("slow")
    feed.cancel()
    assert ticker.clients["slow"].qsize() <= 16


asyncio.run(main())
