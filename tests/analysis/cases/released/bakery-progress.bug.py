# expect: sentinel-skipped-on-error
import asyncio


class Served:
    pass


class AllBaked(Exception):
    pass


class Shift:
    def __init__(self):
        self._board = asyncio.Queue(16)
        self.hands = set()

    @property
    def board(self):
        return self._board

    async def post(self, note):
        await self._board.put(note)


class Bakery:
    def __init__(self, stage):
        self._stage = stage
        self._shifts = set()

    async def progress(self):
        await asyncio.sleep(0)
        shift = next(iter(self._shifts))
        while True:
            note = await shift.board.get()
            if type(note) is Served:
                break
            yield note

    def _begin(self, orders):
        shift = Shift()
        self._shifts.add(shift)

        async def hand():
            for order in orders:
                await shift.post(self._stage(order))
            await self._wrap_up(shift)

        shift.hands.add(asyncio.create_task(hand()))
        return shift

    async def _wrap_up(self, shift):
        await shift.post(Served())
        raise AllBaked

    async def bake(self, orders):
        shift = self._begin(orders)
        ended, busy = await asyncio.wait(shift.hands, timeout=2, return_when=asyncio.FIRST_EXCEPTION)
        for task in busy:
            task.cancel()
        for task in ended:
            err = task.exception()
            if err is not None and type(err) is not AllBaked:
                raise err


async def main():
    bakery = Bakery(lambda order: f"{int(order) * 450} g of dough")
    job = asyncio.create_task(bakery.bake(["2", "a dozen", "4"]))
    async for note in bakery.progress():
        print(note)
    try:
        await job
    except ValueError as err:
        print("bad order:", err)


asyncio.run(main())
