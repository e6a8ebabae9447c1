# expect: nothing
"""A blocking front for a thermostat that lives on its own event loop."""

import asyncio
import threading


class Thermostat:
    def __enter__(self):
        self.history = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._call(self._open())
        return self

    def __exit__(self, *exc_info):
        try:
            self._call(self._close())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def set(self, degrees):
        self._call(self._targets.put(degrees))

    async def _open(self):
        self._targets = asyncio.Queue(2)
        self._boiler = asyncio.create_task(self._follow())

    async def _close(self):
        await self._targets.join()
        self._boiler.cancel()
        await asyncio.wait({self._boiler})

    async def _follow(self):
        while True:
            degrees = await self._targets.get()
            await asyncio.gather(self._apply(degrees), return_exceptions=True)
            self._targets.task_done()

    async def _apply(self, degrees):
        self.history.append(min(float(degrees), 25.0))


with Thermostat() as hall:
    for wish in ("18", "cosy", "30", "19.5"):
        hall.set(wish)
assert hall.history == [18, 25, 19.5]
