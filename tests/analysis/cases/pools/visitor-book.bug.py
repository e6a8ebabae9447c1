# expect: stop-without-drain
"""A logging handler that writes a museum's visitor book without slowing the turnstile."""

import io
import logging
import queue
import threading
import time


class SlowCard(io.StringIO):
    def write(self, text):
        time.sleep(0.02)
        return super().write(text)


class BackgroundHandler(logging.Handler):
    def __init__(self, stream):
        super().__init__()
        self._stream = stream
        self._records = queue.Queue(maxsize=500)
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._write_loop, daemon=True)
        self._writer.start()

    def emit(self, record):
        self._records.put(record)

    def _write(self, record):
        try:
            self._stream.write(self.format(record) + "\n")
        except Exception:
            self.handleError(record)

    def _write_loop(self):
        while not self._closing.is_set():
            try:
                record = self._records.get(timeout=0.05)
            except queue.Empty:
                continue
            self._write(record)

    def close(self):
        self._closing.set()
        self._writer.join()
        self._stream.flush()
        super().close()


def main():
    card = SlowCard()
    handler = BackgroundHandler(card)
    book = logging.getLogger("visitors")
    book.setLevel(logging.INFO)
    book.addHandler(handler)
    for ticket in range(20):
        book.info("ticket %03d admitted", ticket)
    book.removeHandler(handler)
    handler.close()
    lines = card.getvalue().splitlines()
    assert len(lines) == 20, f"only {len(lines)} of 20 visitors were written down"


if __name__ == "__main__":
    main()
