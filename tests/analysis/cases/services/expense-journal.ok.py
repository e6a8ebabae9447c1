# expect: nothing
"""Append expense records to a journal without making the caller wait for the disk."""

import io
import json
import logging
import queue
import threading
from dataclasses import asdict, dataclass, field
from datetime import date

log = logging.getLogger("journal")


@dataclass
class Expense:
    payee: str
    cents: int
    extra: dict = field(default_factory=dict)


class Journal:
    def __init__(self, stream, backlog=100):
        self._stream = stream
        self._pending = queue.Queue(backlog)
        self._thread = None
        self._start_lock = threading.Lock()

    def _ensure_started(self):
        with self._start_lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._write_loop, daemon=True)
                self._thread.start()

    def _write(self, expense):
        self._stream.write(json.dumps(asdict(expense)) + "\n")

    def _write_loop(self):
        while True:
            expense = self._pending.get()
            try:
                self._write(expense)
            except Exception:
                log.exception("could not record the payment to %s", expense.payee)
            finally:
                self._pending.task_done()

    def record(self, payee, cents, **extra):
        self._ensure_started()
        self._pending.put(Expense(payee, cents, extra))

    def flush(self):
        self._pending.join()
        self._stream.flush()


def main():
    stream = io.StringIO()
    journal = Journal(stream)
    journal.record("bakery", 450)
    journal.record("garage", 18900, due=date(2024, 5, 1))
    journal.record("florist", 2200, note="birthday")
    journal.flush()
    assert "florist" in stream.getvalue()


if __name__ == "__main__":
    main()
