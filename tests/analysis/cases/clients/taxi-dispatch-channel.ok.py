# expect: nothing
import asyncio
from dataclasses import dataclass


class ChannelClosed(Exception):
    pass


@dataclass(frozen=True)
class Ride:
    passenger: str
    minutes: int


class Channel:
    _CLOSED = object()

    def __init__(self, capacity):
        self._items = asyncio.Queue(capacity)
        self._closed = False

    async def send(self, item):
        if self._closed:
            raise ChannelClosed
        await self._items.put(item)

    async def close(self):
        if not self._closed:
            self._closed = True
            await self._items.put(self._CLOSED)

    def __aiter__(self):
        return self

    async def __anext__(self):
        item = await self._items.get()
        if item is self._CLOSED:
            await self._items.put(item)
            raise StopAsyncIteration
        return item


class DispatchServer:
    def __init__(self, drivers):
        self._drivers = drivers
        self._rides = Channel(capacity=8)
        self._sessions = []
        self.completed = []

    async def __aenter__(self):
        for driver in self._drivers:
            self._sessions.append(asyncio.create_task(self._driver_session(driver)))
        return self

    async def __aexit__(self, *exc_info):
        await self._rides.close()
        await asyncio.gather(*self._sessions)

    async def _driver_session(self, driver):
        async for ride in self._rides:
            await asyncio.sleep(ride.minutes / 1000)
            self.completed.append((driver, ride.passenger))

    async def book(self, passenger, minutes):
        await self._rides.send(Ride(passenger, minutes))


async def main():
    async with DispatchServer(["Omar", "Pia", "Quinn"]) as server:
        for passenger, minutes in (("Ada", 12), ("Bo", 5), ("Cy", 20), ("Di", 8)):
            await server.book(passenger, minutes)
    assert len(server.completed) == 4, server.completed


if __name__ == "__main__":
    asyncio.run(main())
