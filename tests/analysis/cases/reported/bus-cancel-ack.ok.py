# expect: nothing
import asyncio
import contextlib


class Bus:
    def __init__(self):
        self.events = asyncio.Queue(50)
        self.handled = []

    async def _dispatch(self):
        while True:
            event = await self.events.get()
            try:
                self.handled.append(event.upper())
            except Exception as exc:
                print("handler failed", exc)
            finally:
                self.events.task_done()

    async def __aenter__(self):
        self.task = asyncio.create_task(self._dispatch())
        return self

    async def __aexit__(self, *exc):
        await self.events.join()
        self.task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self.task


async def main():
    async with Bus() as bus:
        await bus.events.put("started")


asyncio.run(main())
