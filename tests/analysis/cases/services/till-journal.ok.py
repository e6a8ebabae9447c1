# expect: nothing
"""A logging handler that writes a shop's till journal off the main thread."""

import io
import logging
import queue
import threading
import time


class JournalHandler(logging.Handler):
    batch_size = 5

    def __init__(self, roll):
        super().__init__()
        self._roll = roll
        self._records = queue.Queue(maxsize=1000)
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._write_batches, daemon=True)
        self._writer.start()

    def emit(self, record):
        try:
            self._records.put_nowait(record)
        except queue.Full:
            self.handleError(record)

    def close(self):
        """Finish the journal and release the writer."""
        self._closing.set()
        self._writer.join()
        super().close()

    def _next_batch(self):
        batch = []
        try:
            while len(batch) < self.batch_size:
                batch.append(self._records.get(timeout=0.02))
        except queue.Empty:
            pass
        return batch

    def _print(self, batch):
        for record in batch:
            try:
                time.sleep(0.01)
                self._roll.write(self.format(record) + "\n")
            except Exception:
                self.handleError(record)

    def _write_batches(self):
        while not self._closing.is_set():
            self._print(self._next_batch())
        while batch := self._next_batch():
            self._print(batch)


def main():
    roll = io.StringIO()
    handler = JournalHandler(roll)
    till = logging.getLogger("till")
    till.setLevel(logging.INFO)
    till.addHandler(handler)
    for sale in range(40):
        till.info("sale %d", sale)
    till.removeHandler(handler)
    handler.close()
    lines = roll.getvalue().splitlines()
    assert len(lines) == 40, f"{len(lines)} of 40 sales are in the journal"


if __name__ == "__main__":
    main()
