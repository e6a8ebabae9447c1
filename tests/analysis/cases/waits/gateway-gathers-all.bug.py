# expect: self-join
import asyncio


class Gateway:
    def __init__(self, frames):
        self._frames = frames
        self._tasks = []
        self.finished = asyncio.Event()

    def start(self):
        self._tasks.append(asyncio.create_task(self._ping()))
        self._tasks.append(asyncio.create_task(self._listen()))

    async def _ping(self):
        for _ in range(3):
            await asyncio.sleep(0.01)

    async def _listen(self):
        for frame in self._frames:
            await asyncio.sleep(0)
            if frame["op"] == "close":
                await self.shutdown()
                return

    async def shutdown(self):
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.finished.set()


async def main():
    gateway = Gateway([{"op": "data"}, {"op": "close"}])
    gateway.start()
    await gateway.finished.wait()


asyncio.run(main())
