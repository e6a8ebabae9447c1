# expect: nothing
import asyncio
from contextlib import suppress


class Endpoint:
    def __init__(self):
        self.ended = False

    async def _farewell(self):
        raise NotImplementedError

    async def _wind_up(self):
        with suppress(Exception):
            await self._farewell()
        self.ended = True

    async def end(self):
        if self.ended:
            return
        await asyncio.create_task(self._wind_up())


class PenSession(Endpoint):
    GRACE = 0.05

    def __init__(self, device):
        super().__init__()
        self._device = device
        self._turn = asyncio.Lock()
        self._acks = asyncio.Queue(4)

    @property
    def turn(self):
        if self.ended:
            raise RuntimeError("session ended")
        return self._turn

    async def order(self, verb):
        out_of_step = False
        try:
            async with self.turn:
                await self._device(verb, self._acks)
                try:
                    return await self._acks.get()
                except asyncio.CancelledError:
                    try:
                        await asyncio.wait_for(self._acks.get(), self.GRACE)
                    except TimeoutError:
                        out_of_step = True
                    raise
        finally:
            if out_of_step and verb != "park":
                await self.end()

    async def _farewell(self):
        return await asyncio.wait_for(self.order("park"), 1)


async def jammed_plotter(verb, acks):
    if verb != "draw":
        await acks.put(f"{verb} done")


async def main():
    session = PenSession(jammed_plotter)
    print(await session.order("home"))
    with suppress(TimeoutError):
        await asyncio.wait_for(session.order("draw"), 0.05)
    print("ended", session.ended)


asyncio.run(main())
