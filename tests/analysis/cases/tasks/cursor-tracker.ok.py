# expect: nothing
import asyncio


class Latest:
    def __init__(self):
        self._slot = asyncio.Queue(maxsize=1)

    def offer(self, position):
        if self._slot.full():
            self._slot.get_nowait()
        self._slot.put_nowait(position)

    async def take(self):
        return await self._slot.get()


async def mouse(latest):
    for x in range(21):
        latest.offer((x, x))
        if x % 4 == 0:
            await asyncio.sleep(0)


async def paint(latest):
    while (position := await latest.take()) != (20, 20):
        print(position)


async def main():
    latest = Latest()
    await asyncio.gather(mouse(latest), paint(latest))


asyncio.run(main())
