# expect: nothing
"""Save a school's attendance marks through a write-behind buffer."""

import logging
import queue
import threading
import time
from contextlib import contextmanager

log = logging.getLogger("register")


class Sheet:
    def __init__(self):
        self.rows = []

    def append_row(self, row):
        time.sleep(0.02)
        self.rows.append(row)


class Register:
    def __init__(self, sheet):
        self._sheet = sheet
        self._marks = queue.Queue(maxsize=500)
        self._closing = threading.Event()
        self._saver = threading.Thread(target=self._save_loop, daemon=True)
        self._saver.start()

    def mark(self, pupil, present):
        if self._closing.is_set():
            raise RuntimeError("the register is closed")
        self._marks.put((pupil, present))

    def _save(self, row):
        try:
            self._sheet.append_row(row)
        except Exception:
            log.exception("could not save %r", row)

    def _save_loop(self):
        while not self._closing.is_set():
            try:
                row = self._marks.get(timeout=0.05)
            except queue.Empty:
                continue
            self._save(row)

    def close(self):
        self._closing.set()
        self._saver.join()
        while not self._marks.empty():
            self._save(self._marks.get_nowait())


@contextmanager
def open_register(sheet):
    register = Register(sheet)
    try:
        yield register
    finally:
        register.close()


def main():
    sheet = Sheet()
    with open_register(sheet) as register:
        for seat in range(25):
            register.mark(f"pupil-{seat}", present=seat % 7 != 0)
    assert len(sheet.rows) == 25, f"saved {len(sheet.rows)} of 25"


if __name__ == "__main__":
    main()
