# expect: borrowed-item-not-returned
"""Price parcels at a counter that has a few shared scales."""

import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


class Overweight(Exception):
    pass


class Scale:
    limit = 20_000

    def weigh(self, contents):
        grams = sum(contents)
        if grams > self.limit:
            raise Overweight(grams)
        return grams


class Pool:
    def __init__(self, factory, size):
        self._idle = queue.LifoQueue(size)
        for _ in range(size):
            self._idle.put(factory())

    def _checkout(self):
        return self._idle.get()

    def _checkin(self, resource):
        self._idle.put(resource)

    @contextmanager
    def lease(self):
        resource = self._checkout()
        yield resource
        self._checkin(resource)


class Counter:
    def __init__(self):
        self.scales = Pool(Scale, size=2)

    def quote(self, contents):
        try:
            with self.scales.lease() as scale:
                grams = scale.weigh(contents)
        except Overweight:
            return None
        return 300 + grams // 100


def main():
    parcels = [[500, 200], [25_000], [900], [15_000, 9_000], [100], [30_000], [4_000]]
    counter = Counter()
    with ThreadPoolExecutor(max_workers=3) as clerks:
        quotes = list(clerks.map(counter.quote, parcels))
    assert quotes.count(None) == 3


if __name__ == "__main__":
    main()
