# expect: nothing
import asyncio
import contextlib
import time


async def cancel_and_wait(task):
    task.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await task


class Hub:
    def __init__(self):
        self._stack = contextlib.AsyncExitStack()
        self._beats = asyncio.Queue(1)
        self.heard = asyncio.Event()

    def _background(self, coro):
        self._stack.push_async_callback(cancel_and_wait, asyncio.create_task(coro))

    async def _beat(self):
        while True:
            await self._beats.put(time.monotonic())

    async def _hear(self):
        while True:
            await self._beats.get()
            self.heard.set()

    async def run(self):
        async with self._stack:
            self._background(self._beat())
            self._background(self._hear())
            await self.heard.wait()


asyncio.run(Hub().run())
