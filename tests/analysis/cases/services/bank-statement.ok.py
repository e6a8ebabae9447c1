# expect: nothing
"""Parse a bank statement in the background while the caller adds it up."""

import csv
import io
import queue
import threading
from datetime import date
from typing import NamedTuple

STATEMENT = """\
2024-02-26,bakery,-450
2024-02-27,salary,210000
2024-02-30,rent,-85000
2024-03-01,cinema,-1200
"""


class Entry(NamedTuple):
    day: date
    payee: str
    pence: int


class StatementReader:
    _END = object()

    def __init__(self, stream):
        self._stream = stream
        self._entries = queue.SimpleQueue()
        self._error = None

    def _rows(self, lines):
        for day, payee, pence in csv.reader(lines):
            yield Entry(date.fromisoformat(day), payee, int(pence))

    def _parse(self, lines):
        try:
            for entry in self._rows(lines):
                self._entries.put(entry)
        except Exception as error:
            self._error = error
        finally:
            self._entries.put(self._END)

    def __iter__(self):
        lines = self._stream.readlines()
        threading.Thread(target=self._parse, args=(lines,), daemon=True).start()
        return self

    def __next__(self):
        entry = self._entries.get()
        if entry is self._END:
            self._entries.put(self._END)
            if self._error is not None:
                raise self._error
            raise StopIteration
        return entry


def summarise(stream):
    try:
        return f"balance: {sum(entry.pence for entry in StatementReader(stream))}"
    except ValueError as error:
        return f"unreadable statement: {error}"


def main():
    summary = summarise(io.StringIO(STATEMENT))
    assert summary.startswith("unreadable statement"), summary


if __name__ == "__main__":
    main()
