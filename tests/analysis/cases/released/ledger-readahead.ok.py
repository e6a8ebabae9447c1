# expect: nothing
import queue
import threading


class ReadAhead:
    def __init__(self, rows, depth=2):
        self._shelf = queue.Queue(maxsize=depth)
        self._left = threading.Event()
        self._loader = threading.Thread(target=lambda: self._load(rows))
        self._loader.start()

    def _stock(self, value):
        while not self._left.is_set():
            try:
                self._shelf.put(value, timeout=0.05)
                return True
            except queue.Full:
                continue
        return False

    def _load(self, rows):
        ending = None
        try:
            for row in rows:
                if not self._stock(row):
                    return
        except Exception as error:
            ending = error
        finally:
            self._stock(ending)

    def close(self):
        self._left.set()
        self._loader.join()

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
    reader = ReadAhead(rows)
    try:
        return sum(float(row["amount"]) for row in reader)
    finally:
        reader.close()


def main():
    try:
        print(total(ledger_rows()))
    except ValueError as error:
        print("ledger rejected:", error)


main()
