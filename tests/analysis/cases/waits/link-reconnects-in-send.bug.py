# expect: lock-self-deadlock
import asyncio


class Link:
    def __init__(self):
        self._lock = asyncio.Lock()
        self._connected = False
        self.sent = []

    async def _open(self):
        await asyncio.sleep(0.001)
        self._connected = True

    async def connect(self):
        async with self._lock:
            await self._open()

    async def send(self, payload):
        async with self._lock:
            if not self._connected:
                await self.connect()
            self.sent.append(payload)

    async def close(self):
        async with self._lock:
            self._connected = False


async def main():
    link = Link()
    await link.connect()
    await link.send(b"one")
    await link.close()
    await link.send(b"two")
    assert len(link.sent) == 2


asyncio.run(main())
