# expect: nothing
import asyncio
import logging
from dataclasses import dataclass

log = logging.getLogger("laundry")


@dataclass
class Load:
    owner: str
    clean: bool = False


class Laundry:
    def __init__(self, machines=2):
        self._machines = machines
        self._baskets = asyncio.Queue(maxsize=12)
        self._running = False
        self._tasks = []

    async def __aenter__(self):
        self._running = True
        self._tasks = [asyncio.create_task(self._machine(n)) for n in range(self._machines)]
        return self

    async def __aexit__(self, *exc_info):
        await self.close()

    async def drop_off(self, load):
        await self._baskets.put(load)

    async def _wash(self, load):
        await asyncio.sleep(0.02)
        load.clean = True

    async def _machine(self, number):
        while self._running:
            try:
                load = await asyncio.wait_for(self._baskets.get(), timeout=0.05)
            except TimeoutError:
                continue
            try:
                await self._wash(load)
            except Exception:
                log.exception("machine %d failed", number)
            finally:
                self._baskets.task_done()

    async def flush(self):
        await self._baskets.join()

    async def close(self):
        await self.flush()
        self._running = False
        await asyncio.gather(*self._tasks)


async def main():
    loads = [Load(f"flat {number}") for number in range(1, 8)]
    async with Laundry() as laundry:
        for load in loads:
            await laundry.drop_off(load)
            await asyncio.sleep(0)
    assert all(load.clean for load in loads)
    print(len(loads), "loads washed")


if __name__ == "__main__":
    asyncio.run(main())
