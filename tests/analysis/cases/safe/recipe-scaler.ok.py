# expect: nothing
import asyncio
from contextlib import AsyncExitStack
from fractions import Fraction


class Scaler:
    async def __aenter__(self):
        self._lines = asyncio.Queue(4)
        self.scaled, self.skipped = [], []
        async with AsyncExitStack() as stack:
            for _ in range(3):
                cook = asyncio.create_task(self._cook())
                stack.push_async_callback(asyncio.wait, [cook])
                stack.callback(cook.cancel)
            stack.push_async_callback(self._lines.join)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *exc_info):
        await self._stack.aclose()

    async def add(self, line, factor):
        await self._lines.put((line, factor))

    async def _cook(self):
        while True:
            line, factor = await self._lines.get()
            try:
                amount, rest = line.split(maxsplit=1)
                self.scaled.append(f"{Fraction(amount) * factor} {rest}")
            except Exception:
                self.skipped.append(line)
            finally:
                self._lines.task_done()


async def main():
    async with Scaler() as scaler:
        for line in ["1/2 cup milk", "salt", "2 eggs", "some butter", "3/4 cup oats"]:
            await scaler.add(line, 4)
    assert sorted(scaler.scaled) == ["2 cup milk", "3 cup oats", "8 eggs"]


asyncio.run(main())
