# expect: nothing
import asyncio
import contextlib


class Journal:
    def __init__(self, sink):
        self._sink = sink
        self._lines = asyncio.Queue(maxsize=100)
        self._writer = asyncio.create_task(self._write())

    async def _write(self):
        while True:
            line = await self._lines.get()
            try:
                await asyncio.to_thread(self._sink.append, line)
            finally:
                self._lines.task_done()

    async def log(self, line):
        await self._lines.put(line)

    async def aclose(self):
        await self._lines.join()
        self._writer.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._writer


async def main():
    stored = []
    async with contextlib.aclosing(Journal(stored)) as journal:
        for n in range(8):
            await journal.log(f"GET /item/{n} 200")
    assert len(stored) == 8, stored


asyncio.run(main())
