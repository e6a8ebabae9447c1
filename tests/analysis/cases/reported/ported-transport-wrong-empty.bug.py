# expect: unhandled-empty-or-full
import asyncio
from queue import Empty


class Transport:
    def __init__(self):
        self._frames = self._make_buffer()

    def _next_frame(self):
        return self._frames.get_nowait()


class AsyncTransport(Transport):
    def _make_buffer(self):
        return asyncio.Queue(16)

    async def feed(self, frame):
        await self._frames.put(frame)

    def read_available(self):
        frames = []
        try:
            while True:
                frames.append(self._next_frame())
        except Empty:
            return frames


async def main():
    transport = AsyncTransport()
    await asyncio.create_task(transport.feed(b"a"))
    assert transport.read_available() == [b"a"]


asyncio.run(main())
