# expect: nothing
"""Search books of raffle stubs. Every searcher has one reply slot."""

import queue
import threading
from dataclasses import dataclass


@dataclass
class Report:
    book: str
    holder: str | None = None
    error: BaseException | None = None


class Reporting:
    def __init__(self, replies, book):
        self.replies = replies
        self.report = Report(book)

    def __enter__(self):
        return self.report

    def __exit__(self, kind, error, traceback):
        self.report.error = error
        self.replies.put_nowait(self.report)
        return True


def search(replies, book, stubs, winner):
    with Reporting(replies, book) as report:
        report.holder = next((name for number, name in stubs if int(number) == winner), None)


def find_winner(books, winner):
    replies = queue.Queue(maxsize=len(books))
    for book, stubs in books.items():
        threading.Thread(target=search, args=(replies, book, stubs, winner)).start()
    for _ in books:
        report = replies.get()
        if report.holder is not None:
            return report.holder
        if report.error is not None:
            print("could not read the", report.book, "book")
    return None


BOOKS = {"pink": [("1", "Noor"), ("2", "Sam")], "blue": [("??", "Eli")], "gold": [("7", "Rosa")]}
assert find_winner(BOOKS, 7) == "Rosa"
assert find_winner(BOOKS, 99) is None
