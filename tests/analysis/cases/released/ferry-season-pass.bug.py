# expect: lock-self-deadlock
import asyncio
import threading
import time


class SeasonPass:
    def __init__(self, route):
        self.route = route
        self.issued = None

    async def issue(self):
        await asyncio.sleep(0.05)
        self.issued = time.monotonic()


class PassKeeper:
    def __init__(self, route):
        self._route = route
        self._shared = None
        self._shared_guard = threading.Lock()

    async def obtain(self, commuter):
        if commuter:
            return await self._shared_pass()
        return await self._new_pass()

    async def _shared_pass(self):
        with self._shared_guard:
            if self._shared is None:
                self._shared = await self._new_pass()
            return self._shared

    async def _new_pass(self):
        ticket = SeasonPass(self._route)
        await ticket.issue()
        return ticket


async def board(keeper, name):
    ticket = await keeper.obtain(commuter=True)
    return f"{name} on {ticket.route}"


async def main():
    keeper = PassKeeper("harbour line")
    print(await asyncio.gather(board(keeper, "ana"), board(keeper, "bo")))


asyncio.run(main())
