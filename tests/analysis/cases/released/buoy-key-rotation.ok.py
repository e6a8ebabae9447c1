# expect: nothing
import asyncio


class BuoyFeed:
    def __init__(self, key):
        self._key = key
        self._live = False
        self._link_guard = asyncio.Lock()

    async def _raise_link(self):
        await asyncio.sleep(0.01)
        self._live = True

    async def _lower_link(self):
        await asyncio.sleep(0.01)
        self._live = False

    async def start(self):
        async with self._link_guard:
            await self._raise_link()

    async def stop(self):
        async with self._link_guard:
            await self._lower_link()

    def remember_key(self, key):
        self._key = key

    async def recover(self):
        async with self._link_guard:
            await self._lower_link()
            await renew_key(self)
            await self._raise_link()


async def renew_key(feed):
    await asyncio.sleep(0.01)
    feed.remember_key("second")


async def main():
    feed = BuoyFeed("first")
    await feed.start()
    await feed.recover()
    await feed.stop()
    print("recovered")


asyncio.run(main())
