# expect: nothing
"""Closing and booking share a lock, so no request can land behind the stop mark."""

import queue
import threading
from concurrent.futures import Future, ThreadPoolExecutor


class BoxOffice:
    def __init__(self, seats):
        self._free = set(seats)
        self._requests = queue.Queue(4)
        self._door = threading.Lock()
        self._open = True
        self._seller = threading.Thread(target=self._sell)
        self._seller.start()

    def _sell(self):
        # The seller never takes the door lock, so a put under it always gets room.
        for seat, ticket in iter(self._requests.get, None):
            try:
                self._free.remove(seat)
            except Exception as error:
                ticket.set_exception(error)
            else:
                ticket.set_result(f"seat {seat}")

    def book(self, seat):
        ticket = Future()
        with self._door:
            if not self._open:
                raise RuntimeError("the box office is closed")
            self._requests.put((seat, ticket))
        return ticket.result()

    def close(self):
        with self._door:
            was_open, self._open = self._open, False
            if was_open:
                self._requests.put(None)
        self._seller.join()


office = BoxOffice(range(1, 6))
with ThreadPoolExecutor(4) as crowd:
    try:
        assert office.book(1) == "seat 1"
        attempts = [crowd.submit(office.book, seat) for seat in (1, 2, 2, 3, 9, 4)]
    finally:
        office.close()
sold = [a.result() for a in attempts if not a.exception()]
assert len(sold) == len(set(sold))
