# expect: nothing
import asyncio
import threading


class CourierOutlet:
    def __init__(self):
        self._trips = []

    def accept(self, card):
        self._trips.append(asyncio.create_task(asyncio.sleep(0.05, card)))

    def trips(self):
        return list(self._trips)


class Route:
    def __init__(self, outlet):
        self._outlet = outlet
        self._guard = threading.Lock()

    def send(self, card):
        with self._guard:
            self._outlet.accept(card)

    def trips(self):
        with self._guard:
            return self._outlet.trips()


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
                    trips = [t for route in office.routes for t in route.trips()]
                for trip in trips:
                    yield from trip.__await__()

        return Pending()


async def tourist(office, card):
    office.post(card)
    await office.settled()


async def main():
    office = Office()
    await asyncio.gather(tourist(office, "Oslo"), tourist(office, "Lima"))


asyncio.run(main())
