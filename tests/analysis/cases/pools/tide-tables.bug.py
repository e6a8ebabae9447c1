# expect: lock-self-deadlock
"""Share one tide look-up between all the callers who ask about the same harbour."""

import functools
import threading
from concurrent.futures import Future, ThreadPoolExecutor

ALMANAC = {"Whitby": "06:12", "Looe": "04:47", "Oban": "05:30"}


class TideSource:
    def __init__(self, executor, printed_tables):
        self._executor = executor
        self._printed = dict(printed_tables)

    def high_water(self, harbour):
        if harbour in self._printed:
            known = Future()
            known.set_result(self._printed[harbour])
            return known
        return self._executor.submit(ALMANAC.__getitem__, harbour)


class SingleFlight:
    def __init__(self, start):
        self._start = start
        self._guard = threading.Lock()
        self._in_flight = {}

    def __call__(self, key):
        with self._guard:
            if key in self._in_flight:
                return self._in_flight[key]
            future = self._in_flight[key] = self._start(key)
            future.add_done_callback(functools.partial(self._forget, key))
        return future

    def _forget(self, key, _future):
        with self._guard:
            self._in_flight.pop(key, None)

    def __len__(self):
        with self._guard:
            return len(self._in_flight)


def main():
    with ThreadPoolExecutor(max_workers=2) as executor:
        source = TideSource(executor, {"Dover": "11:03"})
        look_up = SingleFlight(source.high_water)
        futures = [look_up(harbour) for harbour in ("Whitby", "Whitby", "Dover", "Oban")]
        times = [future.result() for future in futures]
    assert times == ["06:12", "06:12", "11:03", "05:30"], times
    assert len(look_up) == 0


if __name__ == "__main__":
    main()
