# expect: worker-lost-after-fork
"""Keep a watering journal from the processes that look after each bed."""

import multiprocessing
import queue
import tempfile
import threading
from pathlib import Path


class Journal:
    def __init__(self, path):
        self._path = path
        self._start_writer()

    def _start_writer(self):
        self._entries = queue.Queue(maxsize=100)
        self._writer = threading.Thread(target=self._drain, args=(self._entries,), daemon=True)
        self._writer.start()

    def _drain(self, entries):
        while True:
            entry = entries.get()
            try:
                with self._path.open("a") as file:
                    file.write(entry + "\n")
            except Exception as error:
                print("journal:", error)
            finally:
                entries.task_done()

    def note(self, entry):
        self._entries.put(entry)

    def sync(self):
        self._entries.join()


class Bed(multiprocessing.get_context("fork").Process):
    def __init__(self, crop, litres, journal):
        super().__init__(name=crop, daemon=True)
        self.litres = litres
        self.journal = journal

    def run(self):
        self.journal.note(f"{self.name}: {self.litres} litres")
        self.journal.sync()


def water(journal):
    journal.note("tap on")
    journal.sync()
    beds = [Bed("beans", 6, journal), Bed("leeks", 4, journal)]
    for bed in beds:
        bed.start()
    for bed in beds:
        bed.join(timeout=1)


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal.txt")
        water(Journal(path))
        lines = sorted(path.read_text().splitlines())
    assert lines == ["beans: 6 litres", "leeks: 4 litres", "tap on"], lines


if __name__ == "__main__":
    main()
