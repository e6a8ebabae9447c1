# expect: worker-lost-after-fork
"""Record museum visitors from one process for each entrance."""

import logging
import multiprocessing
import queue
import tempfile
import threading
from pathlib import Path

log = logging.getLogger("turnstiles")


class VisitorBook:
    def __init__(self, folder):
        self._folder = folder
        self._start_writer()

    def _start_writer(self):
        self._visits = queue.Queue(maxsize=100)
        threading.Thread(target=self._write, args=(self._visits,), daemon=True).start()

    def record(self, entrance, ticket):
        self._visits.put((entrance, ticket))

    def flush(self):
        self._visits.join()

    def _write(self, visits):
        while True:
            entrance, ticket = visits.get()
            try:
                with open(self._folder / f"{entrance}.txt", "a") as page:
                    print(ticket, file=page)
            except Exception:
                log.exception("could not record ticket %s", ticket)
            finally:
                visits.task_done()


def run_entrance(book, entrance, tickets):
    for ticket in tickets:
        book.record(entrance, ticket)
    book.flush()


def main():
    context = multiprocessing.get_context("fork")
    arrivals = {"garden": [101, 102], "street": [201, 202, 203]}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        book = VisitorBook(folder)
        entrances = [
            context.Process(target=run_entrance, args=(book, entrance, tickets))
            for entrance, tickets in arrivals.items()
        ]
        for process in entrances:
            process.start()
        for process in entrances:
            process.join()
        visitors = sum(len(page.read_text().split()) for page in folder.iterdir())
    assert visitors == 5, visitors


if __name__ == "__main__":
    main()
