# expect: nothing
"""Only the newest temperature matters to the vent motor."""

import asyncio


class Latest:
    def __init__(self):
        self._slot = asyncio.Queue(maxsize=1)

    def _discard_stale(self):
        if self._slot.full():
            self._slot.get_nowait()
            self._slot.task_done()

    def publish(self, value):
        self._discard_stale()
        self._slot.put_nowait(value)

    async def follow(self, action):
        while True:
            value = await self._slot.get()
            try:
                await action(value)
            except Exception as error:
                print("vent fault:", error)
            finally:
                self._slot.task_done()

    async def settled(self):
        await self._slot.join()


async def main():
    openings = []

    async def move_vent(degrees):
        openings.append(max(0, int(degrees) - 20) * 10)
        await asyncio.sleep(0.005)

    latest = Latest()
    motor = asyncio.create_task(latest.follow(move_vent))
    try:
        for degrees in ["n/a", "21", "22", "24", "27"]:
            latest.publish(degrees)
            await asyncio.sleep(0.001)
        await latest.settled()
    finally:
        motor.cancel()
        await asyncio.gather(motor, return_exceptions=True)
    assert openings[-1] == 70


asyncio.run(main())
