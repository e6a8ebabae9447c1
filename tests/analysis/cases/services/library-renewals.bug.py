# expect: lock-self-deadlock
import asyncio


class SessionExpired(Exception):
    pass


class Desk:
    """A stand-in for the library's service, whose sessions last for two renewals."""

    def __init__(self):
        self._uses_left = 0

    async def handle(self, action, argument):
        await asyncio.sleep(0.005)
        if action == "login":
            self._uses_left = 2
            return f"session-{argument}"
        if self._uses_left == 0:
            raise SessionExpired
        self._uses_left -= 1
        return f"renewed {argument}"


class Account:
    def __init__(self, desk, card):
        self._desk = desk
        self._card = card
        self._lock = asyncio.Lock()
        self.session = None

    async def login(self):
        async with self._lock:
            self.session = await self._desk.handle("login", self._card)

    async def _recover(self):
        print("session expired, signing in again")
        self.session = None
        await self.login()

    async def _request(self, action, argument):
        async with self._lock:
            try:
                return await self._desk.handle(action, argument)
            except SessionExpired:
                await self._recover()
                return await self._desk.handle(action, argument)

    async def renew(self, title):
        return await self._request("renew", title)


async def main():
    account = Account(Desk(), card="4417")
    await account.login()
    titles = ["Emma", "Middlemarch", "Kidnapped", "Dracula"]
    for receipt in await asyncio.gather(*(account.renew(title) for title in titles)):
        print(receipt)


if __name__ == "__main__":
    asyncio.run(main())
