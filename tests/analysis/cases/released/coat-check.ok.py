# expect: nothing
import asyncio
from concurrent.futures import ThreadPoolExecutor


class Hooks:
    def __init__(self):
        self._coats = {}

    async def store(self, ticket, coat):
        await asyncio.sleep(0)
        self._coats[ticket] = coat

    async def remove(self, ticket):
        await asyncio.sleep(0)
        return self._coats.pop(ticket, None)


class Cloakroom:
    def __init__(self):
        self._hooks = Hooks()

    async def hang_async(self, ticket, coat):
        await self._hooks.store(ticket, coat)

    async def fetch_async(self, ticket):
        return await self._hooks.remove(ticket)

    @staticmethod
    def _complete(work):
        try:
            current = asyncio.get_running_loop()
        except RuntimeError:
            current = None
        if current is not None and current.is_running():
            with ThreadPoolExecutor(1) as helper:
                return helper.submit(asyncio.run, work).result(timeout=20)
        return asyncio.run(work)

    def hang(self, ticket, coat):
        self._complete(self.hang_async(ticket, coat))

    def fetch(self, ticket):
        return self._complete(self.fetch_async(ticket))


async def interval(room):
    print(room.fetch(7))


cloakroom = Cloakroom()
cloakroom.hang(7, "raincoat")
asyncio.run(interval(cloakroom))
