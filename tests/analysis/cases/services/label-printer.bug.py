# expect: full-queue-deadlock
"""Spool jam-jar labels to a printer that can run out of tape."""

import queue
import threading


class OutOfTape(OSError):
    pass


class Printer:
    def __init__(self, tape):
        self.tape = tape
        self.printed = []

    def print_label(self, text):
        if len(self.printed) >= self.tape:
            raise OutOfTape("insert a new cassette")
        self.printed.append(text)


class Spooler:
    def __init__(self, printer, depth=4):
        self._printer = printer
        self._labels = queue.Queue(depth)
        self._failure = None
        self._thread = threading.Thread(target=self._spool, daemon=True)
        self._thread.start()

    def write(self, text):
        self._labels.put(text)

    def finish(self):
        """Wait for the spool to empty, and raise the printer's error if there was one."""
        self._labels.put(None)
        self._thread.join()
        if self._failure is not None:
            raise self._failure

    def _spool(self):
        while True:
            text = self._labels.get()
            if text is None:
                break
            try:
                self._printer.print_label(text)
            except Exception as error:
                self._failure = error
                break


def label_jars(printer, count):
    spooler = Spooler(printer)
    for jar in range(count):
        spooler.write(f"Plum jam, jar {jar + 1}")
    try:
        spooler.finish()
    except OutOfTape as error:
        return f"stopped after {len(printer.printed)}: {error}"
    return "done"


if __name__ == "__main__":
    status = label_jars(Printer(tape=6), count=24)
    assert status == "stopped after 6: insert a new cassette", status
