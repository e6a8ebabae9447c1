# expect: nothing
import asyncio


class Preview:
    def __init__(self):
        self._frames = asyncio.Queue(8)
        self._painter = None
        self.dropped = 0

    def start(self):
        self._painter = asyncio.create_task(self._paint())

    def show(self, frame):
        try:
            self._frames.put_nowait(frame)
        except asyncio.QueueFull:
            self.dropped += 1

    async def _paint(self):
        while True:
            print("frame", await self._frames.get())
            await asyncio.sleep(0.01)

    async def close(self):
        self._painter.cancel()
        while not self._frames.empty():
            self._frames.get_nowait()
            self.dropped += 1
        await asyncio.gather(self._painter, return_exceptions=True)


async def main():
    preview = Preview()
    preview.start()
    for frame in range(20):
        preview.show(frame)
    await asyncio.sleep(0.02)
    await preview.close()


asyncio.run(main())
