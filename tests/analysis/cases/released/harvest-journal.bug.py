# expect: worker-never-stops
import atexit
import threading
from concurrent.futures import ThreadPoolExecutor
from queue import Empty, Queue


class Entry:
    def __init__(self, plot, kilos):
        self.plot = plot
        self.kilos = kilos
        self.written = threading.Event()
        self.problem = None


class Journal:
    def __init__(self, write):
        self._entries = Queue(100)
        self._guard = threading.RLock()
        self._write = write
        self._open = False

    def _on_exit(self):
        self._quit.set()
        self._scribe.result()
        self._scribe_pool.shutdown(wait=False)
        self._watchers.shutdown(wait=False)

    def _keep_writing(self):
        while not self._quit.is_set():
            self._write_next()

    def _write_next(self):
        try:
            entry = self._entries.get(timeout=0.2)
        except Empty:
            return
        try:
            self._write(entry.plot, entry.kilos)
            entry.written.set()
        except Exception as problem:
            entry.problem = problem
            entry.written.set()

    def _watch(self, entry):
        entry.written.wait()
        if entry.problem:
            raise entry.problem

    def add(self, plot, kilos):
        if not self._open:
            raise RuntimeError("the journal is shut")
        entry = Entry(plot, kilos)
        self._entries.put(entry)
        return self._watchers.submit(self._watch, entry)

    def begin(self):
        with self._guard:
            if self._open:
                return
            self._quit = threading.Event()
            self._watchers = ThreadPoolExecutor(max_workers=4)
            self._scribe_pool = ThreadPoolExecutor(max_workers=1)
            self._scribe = self._scribe_pool.submit(self._keep_writing)
            atexit.register(self._on_exit)
            self._open = True


if __name__ == "__main__":
    journal = Journal(print)
    journal.begin()
    journal.add("north", 41).result()
