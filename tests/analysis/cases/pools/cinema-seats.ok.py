# expect: nothing
"""Sell cinema seats while the foyer board refreshes its totals."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor


class Screening:
    def __init__(self, title, seats, box_office):
        self.title = title
        self._free = seats
        self._box_office = box_office
        self._lock = threading.Lock()

    @property
    def free(self):
        with self._lock:
            return self._free

    def sell(self, count):
        with self._lock:
            if count > self._free:
                return False
            self._take_payment()
            self._free -= count
            if self._free == 0:
                self._box_office.withdraw(self)
            return True

    def _take_payment(self):
        time.sleep(0.3)


class BoxOffice:
    def __init__(self):
        self._lock = threading.Lock()
        self._on_sale = {}

    def schedule(self, title, seats):
        screening = Screening(title, seats, self)
        with self._lock:
            self._on_sale[title] = screening
        return screening

    def withdraw(self, screening):
        with self._lock:
            self._on_sale.pop(screening.title, None)

    def board(self):
        with self._lock:
            screenings = list(self._on_sale.values())
        return {screening.title: screening.free for screening in screenings}


def main():
    office = BoxOffice()
    matinee = office.schedule("Matinee", 2)
    office.schedule("Late show", 40)
    with ThreadPoolExecutor(max_workers=2) as staff:
        sale = staff.submit(matinee.sell, 2)
        time.sleep(0.1)
        refresh = staff.submit(office.board)
        assert sale.result()
        print(refresh.result())
    assert office.board() == {"Late show": 40}


if __name__ == "__main__":
    main()
