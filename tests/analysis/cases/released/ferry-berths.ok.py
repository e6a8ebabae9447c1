# expect: nothing
import asyncio


class Reassign(Exception):
    pass


class Berth:
    def __init__(self, pier):
        self.pier = pier

    async def unload(self, seconds):
        await asyncio.sleep(seconds)
        return ["crate", "barrel"]


class Cargo:
    def __init__(self, goods, berth, on_finish):
        self.goods = goods
        self.berth = berth
        self.on_finish = on_finish

    async def finish(self):
        await self.on_finish(self.berth)


class Harbour:
    def __init__(self, capacity):
        self._capacity = capacity
        self._occupied = set()
        self._office = asyncio.Lock()

    @property
    def _room(self):
        if not hasattr(self, "_lazy_room"):
            self._lazy_room = asyncio.Semaphore(self._capacity)
        return self._lazy_room

    async def _occupy(self, berth):
        await self._room.acquire()
        self._occupied.add(berth)

    async def _vacate(self, berth):
        if berth in self._occupied:
            self._room.release()
            self._occupied.remove(berth)

    async def dock(self, pier, seconds):
        berth = None
        while berth is None:
            async with self._office:
                berth = Berth(pier)
                await self._occupy(berth)
            try:
                goods = await berth.unload(seconds)
            except Reassign:
                await self._vacate(berth)
                berth = None
            except BaseException:
                await self._vacate(berth)
                raise
        return Cargo(goods, berth, on_finish=self._vacate)


async def main():
    harbour = Harbour(2)
    for pier in ("north", "south"):
        try:
            await asyncio.wait_for(harbour.dock(pier, 2), 0.05)
        except TimeoutError:
            print("gave up at", pier)
    cargo = await harbour.dock("east", 0)
    print(cargo.goods)
    await cargo.finish()


asyncio.run(main())
