# expect: empty-as-done
import asyncio
from dataclasses import dataclass


@dataclass(frozen=True)
class Fare:
    airline: str
    price: int


class Airline:
    def __init__(self, name, delay, prices):
        self._name = name
        self._delay = delay
        self._prices = prices

    async def quote(self):
        await asyncio.sleep(self._delay)
        return [Fare(self._name, price) for price in self._prices]


class FareSearch:
    def __init__(self, airlines):
        self._airlines = airlines
        self._fares = asyncio.Queue()
        self._lookups = []

    async def __aenter__(self):
        self._lookups = [asyncio.create_task(self._ask(airline)) for airline in self._airlines]
        return self

    async def __aexit__(self, *exc_info):
        for lookup in self._lookups:
            lookup.cancel()
        await asyncio.gather(*self._lookups, return_exceptions=True)

    async def _ask(self, airline):
        for fare in await airline.quote():
            self._fares.put_nowait(fare)

    @property
    def exhausted(self):
        return self._fares.empty()

    async def results(self):
        while True:
            try:
                async with asyncio.timeout(0.05):
                    fare = await self._fares.get()
            except TimeoutError:
                if self.exhausted:
                    return
            else:
                yield fare


async def main():
    airlines = [Airline("Swift", 0.01, [210, 180]), Airline("Thrifty", 0.4, [95])]
    async with FareSearch(airlines) as search:
        fares = [fare async for fare in search.results()]
    assert sorted(fare.price for fare in fares) == [95, 180, 210], fares


if __name__ == "__main__":
    asyncio.run(main())
