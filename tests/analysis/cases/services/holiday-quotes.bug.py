# expect: pool-starvation
"""Price package holidays, looking up the parts of each trip in parallel."""

import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass

RATES = {"flight": 180, "hotel": 420, "car": 95, "ferry": 60}


@dataclass(frozen=True)
class Trip:
    town: str
    parts: tuple


class Agency:
    def __init__(self, workers=3):
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="agency")

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self._pool.shutdown()

    def _check_season(self, town):
        time.sleep(0.1)
        return 1.2 if town.startswith("P") else 1.0

    def _rate(self, part):
        time.sleep(0.01)
        return RATES[part]

    def rates(self, parts):
        return list(self._pool.map(self._rate, parts))

    def quote(self, trip):
        factor = self._check_season(trip.town)
        return round(factor * sum(self.rates(trip.parts)))

    def compare(self, trips):
        pending = {self._pool.submit(self.quote, trip): trip for trip in trips}
        return {pending[future].town: future.result() for future in as_completed(pending)}


def main():
    trips = [
        Trip("Porto", ("flight", "hotel")),
        Trip("Cork", ("ferry", "car", "hotel")),
        Trip("Split", ("flight", "car")),
        Trip("Bergen", ("ferry", "hotel")),
    ]
    with Agency() as agency:
        assert agency.quote(trips[0]) == 720
        prices = agency.compare(trips)
    assert min(prices, key=prices.get) == "Split"


if __name__ == "__main__":
    main()
