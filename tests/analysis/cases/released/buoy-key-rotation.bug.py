# expect: lock-self-deadlock
import asyncio


class BuoyFeed:
    def __init__(self, key):
        self._key = key
        self._live = False
        self._link_guard = asyncio.Lock()
        self._key_guard = asyncio.Lock()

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

    async def change_key(self, key):
        async with self._key_guard:
            if key == self._key:
                return
            self._key = key
            if self._live:
                await self.stop()
            await self.start()

    async def recover(self):
        async with self._link_guard:
            await self._lower_link()
            await renew_key(self)
            await self._raise_link()


async def renew_key(feed):
    await asyncio.sleep(0.01)
    await feed.change_key("second")


async def main():
    feed = BuoyFeed("first")
    await feed.start()
    await feed.recover()
    await feed.stop()
    print("recovered")


asyncio.run(main())
