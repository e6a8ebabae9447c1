# expect: leaked-worker
import queue
import threading


class ReadAhead:
    def __init__(self, rows, depth=2):
        self._shelf = queue.Queue(maxsize=depth)
        self._loader = threading.Thread(target=lambda: self._load(self._shelf, rows))
        self._loader.start()

    @staticmethod
    def _load(shelf, rows):
        try:
            for row in rows:
                shelf.put(row, block=True)
            shelf.put(None, block=True)
        except Exception as error:
            shelf.put(error, block=True)

    def __iter__(self):
        return self

    def __next__(self):
        row = self._shelf.get(block=True)
        if row is None:
            self._loader.join()
            raise StopIteration
        if isinstance(row, Exception):
            raise row
        return row


def ledger_rows():
    for number in range(50):
        yield {"line": number, "amount": "12,5" if number == 3 else "10"}


def total(rows):
    return sum(float(row["amount"]) for row in ReadAhead(rows))


def main():
    try:
        print(total(ledger_rows()))
    except ValueError as error:
        print("ledger rejected:", error)


main()
