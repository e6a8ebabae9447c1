# expect: sentinel-skipped-on-error
"""Total a bank statement while its rows are parsed ahead in a thread."""

import csv
import functools
import io
import queue
import threading
from decimal import Decimal, InvalidOperation

STATEMENT = """date,payee,amount
01/03,Greengrocer,12.40
02/03,Bus pass,30.00
04/03,Bookshop,n/a
05/03,Bakery,3.10
"""


class ReadAhead:
    _END = object()

    def __init__(self, source, depth):
        self._source = source
        self._buffer = queue.Queue(depth)
        self._exhausted = False
        threading.Thread(target=self._fill, daemon=True).start()

    def _fill(self):
        for item in self._source:
            self._buffer.put(item)
        self._buffer.put(self._END)

    def __iter__(self):
        return self

    def __next__(self):
        if self._exhausted:
            raise StopIteration
        item = self._buffer.get()
        if item is self._END:
            self._exhausted = True
            raise StopIteration
        return item


def read_ahead(depth):
    def decorate(generator):
        @functools.wraps(generator)
        def wrapper(*args, **kwargs):
            return ReadAhead(generator(*args, **kwargs), depth)

        return wrapper

    return decorate


@read_ahead(depth=2)
def amounts(text):
    for row in csv.DictReader(io.StringIO(text)):
        yield Decimal(row["amount"])


def total(text):
    try:
        return sum(amounts(text))
    except InvalidOperation:
        return None


def main():
    assert total(STATEMENT.replace("n/a", "8.00")) == Decimal("53.50")
    assert total(STATEMENT) is None
    print("the damaged statement was rejected")


if __name__ == "__main__":
    main()
