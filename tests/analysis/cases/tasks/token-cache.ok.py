# expect: nothing
import asyncio


class Credentials:
    def __init__(self):
        self._lock = asyncio.Lock()
        self._token = None

    async def _fetch(self):
        await asyncio.sleep(0.001)
        self._token = "demo"

    async def refresh(self):
        async with self._lock:
            await self._fetch()

    async def header(self):
        async with self._lock:
            if self._token is None:
                await self._fetch()
            return f"Bearer {self._token}"


async def call(creds, path):
    return path, await creds.header()


async def main():
    creds = Credentials()
    print(await asyncio.gather(*(call(creds, p) for p in ("/a", "/b"))))
    await creds.refresh()


asyncio.run(main())
