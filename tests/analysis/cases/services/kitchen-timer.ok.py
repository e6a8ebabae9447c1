# expect: nothing
import asyncio
from contextlib import suppress


class Ticker:
    def __init__(self, interval, on_tick):
        self._interval = interval
        self._on_tick = on_tick
        self._stopping = asyncio.Event()
        self._task = None

    def start(self):
        self._task = asyncio.create_task(self._run())

    async def _run(self):
        while not self._stopping.is_set():
            await self._on_tick()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), self._interval)

    async def stop(self):
        self._stopping.set()
        if self._task is not None and self._task is not asyncio.current_task():
            await asyncio.wait([self._task])


class EggTimer:
    def __init__(self, ticks):
        self.remaining = ticks
        self.rang = asyncio.Event()
        self._ticker = Ticker(0.01, self._count_down)

    async def __aenter__(self):
        self._ticker.start()
        return self

    async def __aexit__(self, *exc_info):
        await self._ticker.stop()

    async def _count_down(self):
        self.remaining -= 1
        if self.remaining <= 0:
            await self._finish()

    async def _finish(self):
        try:
            await self._ticker.stop()
        finally:
            self.rang.set()


async def main():
    async with EggTimer(ticks=4) as timer:
        await timer.rang.wait()
    assert timer.remaining == 0
    print("the eggs are ready")


if __name__ == "__main__":
    asyncio.run(main())
