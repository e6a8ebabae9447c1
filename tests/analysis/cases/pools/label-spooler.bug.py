# expect: missing-task-done
"""Spool address labels to a printer, with a button that cancels whatever is waiting."""

import queue
import threading
from contextlib import suppress


class Printer:
    def __init__(self):
        self.lid_closed = threading.Event()
        self.printed = []

    def write(self, text):
        self.lid_closed.wait()
        self.printed.append(text)


class Spooler:
    def __init__(self, printer):
        self._printer = printer
        self._jobs = queue.Queue(maxsize=50)
        self.failed = []
        threading.Thread(target=self._pump, name="spooler", daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self._jobs.join()

    def add(self, text):
        self._jobs.put(text)

    def cancel_waiting(self):
        """Return the labels that had not reached the printer."""
        return list(self._take_waiting())

    def _take_waiting(self):
        with suppress(queue.Empty):
            while True:
                text = self._jobs.get_nowait()
                yield text

    def _pump(self):
        while True:
            text = self._jobs.get()
            try:
                self._printer.write(text)
            except Exception as error:
                self.failed.append((text, error))
            finally:
                self._jobs.task_done()


def main():
    printer = Printer()
    with Spooler(printer) as spooler:
        for number in range(1, 6):
            spooler.add(f"{number} Mill Lane")
        cancelled = spooler.cancel_waiting()
        spooler.add("7 Harbour Road")
        printer.lid_closed.set()
    assert len(cancelled) + len(printer.printed) == 6
    assert printer.printed[-1] == "7 Harbour Road"
    print("cancelled", len(cancelled))


if __name__ == "__main__":
    main()
