# expect: nothing
"""Match waiting customers with the lines that the dispensary prints."""

import io
import threading
from concurrent.futures import Future


class CounterClosed(Exception):
    pass


class Collection:
    def __init__(self, feed):
        self._feed = feed
        self._lock = threading.Lock()
        self._waiting = {}
        self._closed = False
        self._reader = threading.Thread(target=self._read_feed, daemon=True)

    def open(self):
        self._reader.start()

    def take_ticket(self, name):
        with self._lock:
            if self._closed:
                raise CounterClosed(name)
            return self._waiting.setdefault(name, Future())

    def _read_feed(self):
        try:
            for line in self._feed:
                name, _, shelf = line.strip().partition(":")
                self._call_out(name, shelf)
        finally:
            self._pull_shutter()

    def _call_out(self, name, shelf):
        with self._lock:
            ticket = self._waiting.pop(name, None)
        if ticket is not None:
            ticket.set_result(shelf)

    def _pull_shutter(self):
        with self._lock:
            self._closed = True
            unserved = list(self._waiting.items())
            self._waiting.clear()
        for name, ticket in unserved:
            ticket.set_exception(CounterClosed(name))
        self._feed.close()


def collect(ticket):
    try:
        return ticket.result()
    except CounterClosed:
        return "come back tomorrow"


def main():
    counter = Collection(io.StringIO("Ito:shelf 4\nBrown:shelf 1\n"))
    tickets = [counter.take_ticket(name) for name in ["Brown", "Ito", "Silva"]]
    counter.open()
    answers = [collect(ticket) for ticket in tickets]
    assert answers == ["shelf 1", "shelf 4", "come back tomorrow"], answers


if __name__ == "__main__":
    main()
