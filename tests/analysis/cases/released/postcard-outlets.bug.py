# expect: lock-self-deadlock
import asyncio
import threading


class CourierOutlet:
    def __init__(self):
        self._trips = []

    def accept(self, card):
        self._trips.append(asyncio.create_task(asyncio.sleep(0.05, card)))

    async def settle(self):
        for trip in self._trips:
            await trip


class Route:
    def __init__(self, outlet):
        self._outlet = outlet
        self._guard = threading.Lock()

    def send(self, card):
        with self._guard:
            self._outlet.accept(card)

    async def settle(self):
        with self._guard:
            await self._outlet.settle()


class Office:
    def __init__(self):
        self.guard = threading.Lock()
        self.routes = [Route(CourierOutlet())]

    def post(self, card):
        for route in self.routes:
            route.send(card)

    def settled(self):
        office = self

        class Pending:
            def __await__(self):
                with office.guard:
                    for route in list(office.routes):
                        yield from route.settle().__await__()

        return Pending()


async def tourist(office, card):
    office.post(card)
    await office.settled()


async def main():
    office = Office()
    await asyncio.gather(tourist(office, "Oslo"), tourist(office, "Lima"))


asyncio.run(main())
