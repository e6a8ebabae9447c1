# expect: sentinel-skipped-on-error
"""Total a household's meter readings, parsing ahead of the caller."""

import csv
import io
import queue
import threading

EXPORT = "day,kwh\nmon,7.5\ntue,8.1\nwed,n/a\nthu,6.9\n"


def parse_readings(stream):
    for row in csv.DictReader(stream):
        yield row["day"], float(row["kwh"])


class ReadAhead:
    _END = object()

    def __init__(self, source, depth=8):
        self._source = source
        self._buffer = queue.Queue(depth)
        self._finished = False
        threading.Thread(target=self._fill, daemon=True).start()

    def _fill(self):
        for item in self._source:
            self._buffer.put(item)
        self._buffer.put(self._END)

    def __iter__(self):
        return self

    def __next__(self):
        if self._finished:
            raise StopIteration
        item = self._buffer.get()
        if item is self._END:
            self._finished = True
            raise StopIteration
        return item


def summarise(text):
    try:
        total = sum(kwh for _, kwh in ReadAhead(parse_readings(io.StringIO(text))))
    except ValueError as error:
        return f"bad export: {error}"
    return f"{total:.1f} kWh"


def main():
    assert summarise("day,kwh\nmon,2\ntue,3\n") == "5.0 kWh"
    assert summarise(EXPORT).startswith("bad export")


if __name__ == "__main__":
    main()
