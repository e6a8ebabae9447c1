# expect: nothing
"""A diary that saves itself now and then, and once more on closing."""

import tempfile
import threading
from pathlib import Path


class Diary:
    def __init__(self, path, every=0.05):
        self._path = path
        self._every = every
        self._lock = threading.RLock()
        self._entries = []
        self._dirty = False
        self._closed = threading.Event()
        self._saver = threading.Thread(target=self._autosave, daemon=True)
        self._saver.start()

    def write(self, entry):
        with self._lock:
            if self._closed.is_set():
                raise ValueError("the diary is closed")
            self._entries.append(entry)
            self._dirty = True

    def save(self):
        with self._lock:
            if self._dirty:
                self._path.write_text("\n".join(self._entries))
                self._dirty = False

    def close(self):
        with self._lock:
            if self._closed.is_set():
                return
            self._closed.set()
        self._wait_for_saver()

    def _wait_for_saver(self):
        if self._saver.is_alive():
            self._saver.join()

    def _autosave(self):
        while not self._closed.wait(self._every):
            self.save()
        self.save()


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "diary.txt"
        diary = Diary(path)
        diary.write("Planted the beans.")
        diary.write("Rain all afternoon.")
        diary.close()
        assert len(path.read_text().splitlines()) == 2


if __name__ == "__main__":
    main()
