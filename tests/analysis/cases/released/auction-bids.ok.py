# expect: nothing
import asyncio


class Saleroom:
    def __init__(self):
        self.followers = {}

    async def follow(self, callback):
        badge = len(self.followers) + 1
        self.followers[badge] = callback
        return badge

    async def unfollow(self, badge):
        self.followers.pop(badge, None)

    async def announce(self, amount):
        for callback in list(self.followers.values()):
            await callback(amount)


class BidCursor:
    def __init__(self, room, **options):
        self._room = room
        self._options = options
        self._bids = asyncio.Queue(32)
        self._badge = None
        self._over = False

    async def on_bid(self, amount):
        await self._bids.put(amount)

    async def close(self):
        if self._over:
            return
        self._over = True
        await self._room.unfollow(self._badge)
        await self._bids.put(None)

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self._badge and not self._over:
            self._badge = await self._room.follow(self.on_bid)
        amount = await asyncio.wait_for(self._bids.get(), self._options.get("patience"))
        if amount is None:
            raise StopAsyncIteration
        return amount


async def clerk(cursor):
    return [amount async for amount in cursor]


async def main():
    room = Saleroom()
    cursor = BidCursor(room)
    ledger = asyncio.create_task(clerk(cursor))
    await asyncio.sleep(0.01)
    await room.announce(120)
    await room.announce(135)
    await asyncio.sleep(0.05)
    await cursor.close()
    print(await ledger)


asyncio.run(main())
