# expect: leaked-worker
import queue
import threading
from contextlib import closing


def records(count):
    pages = queue.Queue(maxsize=3)

    def fetch():
        try:
            for number in range(count):
                pages.put({"id": number, "year": 1900 + number})
        finally:
            pages.put(None)

    fetcher = threading.Thread(target=fetch)
    fetcher.start()
    while (page := pages.get()) is not None:
        yield page
    fetcher.join()


def first_from(year):
    with closing(records(120)) as found:
        for record in found:
            if record["year"] >= year:
                return record
    return None


if __name__ == "__main__":
    print(first_from(1910))
