# expect: nothing
import asyncio
import contextlib

SHELVES = {"Emma": "A3", "Dracula": "C1", "Ulysses": "F7"}


class CatalogueServer:
    latency = 0.001


class Connection:
    def __init__(self, server):
        self._server = server

    async def ping(self):
        await asyncio.sleep(self._server.latency)

    async def find(self, title):
        await asyncio.sleep(self._server.latency)
        return SHELVES.get(title)


class Pool:
    def __init__(self, server, size):
        self._idle = asyncio.LifoQueue(size)
        for _ in range(size):
            self._idle.put_nowait(Connection(server))

    async def _checkout(self):
        connection = await self._idle.get()
        try:
            await connection.ping()
        except BaseException:
            self._checkin(connection)
            raise
        return connection

    def _checkin(self, connection):
        self._idle.put_nowait(connection)

    @contextlib.asynccontextmanager
    async def connection(self):
        connection = await self._checkout()
        try:
            yield connection
        finally:
            self._checkin(connection)


class CatalogueClient:
    def __init__(self, server):
        self._pool = Pool(server, size=2)

    async def shelf_of(self, title):
        async with self._pool.connection() as connection:
            return await connection.find(title)

    async def quick_hint(self, title):
        try:
            return await asyncio.wait_for(self.shelf_of(title), timeout=0.05)
        except TimeoutError:
            return "ask at the desk"


async def main():
    server = CatalogueServer()
    client = CatalogueClient(server)
    server.latency = 2
    for title in ("Emma", "Dracula"):
        print(title, await client.quick_hint(title))
    server.latency = 0.001
    assert await client.shelf_of("Ulysses") == "F7"


if __name__ == "__main__":
    asyncio.run(main())
