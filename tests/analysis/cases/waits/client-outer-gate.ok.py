# expect: nothing
import asyncio


class ApiClient:
    def __init__(self):
        self._gate = asyncio.Lock()
        self._auth = asyncio.Lock()
        self._wire = asyncio.Lock()
        self._token = "old"

    def start(self):
        self._renewer = asyncio.create_task(self._renew())

    async def _renew(self):
        async with self._gate, self._auth:
            await asyncio.sleep(0.01)
            async with self._wire:
                self._token = "new"

    async def _header(self):
        async with self._auth:
            return f"Bearer {self._token}"

    async def get(self, path):
        async with self._gate, self._wire:
            await asyncio.sleep(0.01)
            return path, await self._header()

    async def close(self):
        await self._renewer


async def main():
    client = ApiClient()
    client.start()
    print(await client.get("/me"))
    await client.close()


asyncio.run(main())
