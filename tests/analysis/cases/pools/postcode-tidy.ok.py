# expect: nothing
"""Tidy a mailing list's postcodes with a small parallel map."""

import queue
import threading
from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    index: int
    value: object = None
    error: Exception | None = None


class ParallelMap:
    def __init__(self, function, workers=3, window=4):
        self._function = function
        self._todo = queue.Queue(maxsize=window)
        self._done = queue.Queue(maxsize=window)
        for _ in range(workers):
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self):
        while True:
            index, argument = self._todo.get()
            try:
                outcome = Outcome(index, value=self._function(argument))
            except Exception as error:
                outcome = Outcome(index, error=error)
            self._done.put(outcome)

    def _feed(self, arguments):
        for numbered in enumerate(arguments):
            self._todo.put(numbered)

    def _collect(self, count):
        outcomes = [self._done.get() for _ in range(count)]
        return sorted(outcomes, key=lambda outcome: outcome.index)

    def __call__(self, arguments):
        arguments = list(arguments)
        feeder = threading.Thread(target=self._feed, args=(arguments,), daemon=True)
        feeder.start()
        outcomes = self._collect(len(arguments))
        feeder.join()
        for outcome in outcomes:
            if outcome.error is not None:
                raise outcome.error
        return [outcome.value for outcome in outcomes]


def tidy(postcode):
    packed = postcode.replace(" ", "").upper()
    return f"{packed[:-3]} {packed[-3:]}"


def main():
    tidy_all = ParallelMap(tidy)
    assert tidy_all(["ab12cd", " e1 4fg"]) == ["AB1 2CD", "E1 4FG"]
    mailing_list = [f"ls{district} 7xy" for district in range(1, 41)]
    assert tidy_all(mailing_list)[-1] == "LS40 7XY"
    print("tidied", len(mailing_list))


if __name__ == "__main__":
    main()
