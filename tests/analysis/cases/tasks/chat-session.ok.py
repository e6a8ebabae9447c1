# expect: nothing
import asyncio


class Session:
    def __init__(self):
        self.lines = asyncio.Queue(maxsize=8)
        self.closed = asyncio.Event()
        self.reader = None

    def start(self):
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        while (line := await self.lines.get()) is not None:
            if line == "/quit":
                await self.close()
            else:
                print("say", line)

    async def close(self):
        await self.lines.put(None)
        if asyncio.current_task() is not self.reader:
            await asyncio.wait([self.reader])
        self.closed.set()


async def main():
    session = Session()
    session.start()
    for line in ("hello", "bye", "/quit"):
        await session.lines.put(line)
    await session.closed.wait()


asyncio.run(main())
