import asyncio


class Ledger:
    def __init__(self):
        self._spent = {}

    async def _price(self, units):
        await asyncio.sleep(0.001)
        return units * 2

    async def charge(self, user, units):
        before = self._spent.get(user, 0)
        self._spent[user] = before + await self._price(units)

    def total(self, user):
        return self._spent[user]
