import asyncio


class Ledger:
    def __init__(self):
        self._spent = {}
        self._lock = asyncio.Lock()

    async def _price(self, units):
        await asyncio.sleep(0.001)
        return units * 2

    async def charge(self, user, units):
        async with self._lock:
            before = self._spent.get(user, 0)
            self._spent[user] = before + await self._price(units)

    def total(self, user):
        return self._spent[user]
