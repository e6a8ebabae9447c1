# expect: borrowed-item-not-returned
import asyncio


class Sprayer:
    def __init__(self):
        self.jobs = 0

    async def coat(self, part):
        self.jobs += 1
        await asyncio.sleep(0)
        return part + " coated"

    async def rinse(self):
        await asyncio.sleep(0.3)


class Loan:
    def __init__(self, rack):
        self.rack = rack
        self.sprayer = None

    async def __aenter__(self):
        self.sprayer = await self.rack.take()
        return self.sprayer

    async def __aexit__(self, *details):
        sprayer, self.sprayer = self.sprayer, None
        await self.rack.hand_back(sprayer)


class Rack:
    def __init__(self, limit, lifetime=100):
        self._limit = limit
        self._lifetime = lifetime
        self._built = 0
        self._idle = asyncio.Queue(maxsize=limit)

    def loan(self):
        return Loan(self)

    async def take(self):
        try:
            sprayer = self._idle.get_nowait()
        except asyncio.QueueEmpty:
            sprayer = None
        if sprayer is None:
            if self._built < self._limit:
                self._built += 1
                sprayer = Sprayer()
            else:
                sprayer = await self._idle.get()
        return sprayer

    async def hand_back(self, sprayer):
        if sprayer.jobs >= self._lifetime:
            self._built -= 1
        else:
            await sprayer.rinse()
            self._idle.put_nowait(sprayer)


async def order(rack, part):
    async with rack.loan() as sprayer:
        print(await sprayer.coat(part))


async def main():
    rack = Rack(1)
    withdrawn = asyncio.create_task(order(rack, "door"))
    await asyncio.sleep(0.05)
    withdrawn.cancel()
    await asyncio.gather(withdrawn, return_exceptions=True)
    await order(rack, "bonnet")


asyncio.run(main())
