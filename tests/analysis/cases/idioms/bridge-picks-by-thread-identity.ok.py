# expect: nothing
import asyncio
import contextlib
import functools
import queue
import threading


class Bridge:
    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._owner = threading.get_ident()
        self._up = asyncio.Queue(16)
        self._down = queue.Queue(16)

    def _offer(self, event):
        with contextlib.suppress(asyncio.QueueFull):
            self._up.put_nowait(event)

    def emit(self, event):
        if threading.get_ident() == self._owner:
            self._offer(event)
        else:
            self._loop.call_soon_threadsafe(self._offer, event)

    def _device(self):
        for command in iter(self._down.get, None):
            self.emit(command)

    async def run(self):
        device = self._loop.run_in_executor(None, self._device)
        self.emit("hello")
        await asyncio.to_thread(lambda: self._down.put("ping"))
        await self._loop.run_in_executor(None, functools.partial(self._down.put, None))
        events = await asyncio.gather(*[self._up.get() for _ in range(2)])
        await device
        return events


async def main():
    assert await Bridge().run() == ["hello", "ping"]


asyncio.run(main())
