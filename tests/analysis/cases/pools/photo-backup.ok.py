# expect: nothing
"""Back up an album, keeping only a few photos in memory at a time."""

import threading
import zlib
from concurrent.futures import ThreadPoolExecutor, wait


class UnreadablePhoto(Exception):
    pass


def pack(name, data):
    if not data.startswith(b"JFIF"):
        raise UnreadablePhoto(name)
    return name, zlib.compress(data)


class ThrottledExecutor(ThreadPoolExecutor):
    """An executor whose submit() blocks while `limit` jobs are unfinished."""

    def __init__(self, limit, on_saved, **kwargs):
        super().__init__(**kwargs)
        self._slots = threading.BoundedSemaphore(limit)
        self._on_saved = on_saved
        self.errors = []

    def submit(self, fn, /, *args, **kwargs):
        self._slots.acquire()
        try:
            future = super().submit(fn, *args, **kwargs)
        except BaseException:
            self._slots.release()
            raise
        future.add_done_callback(self._finished)
        return future

    def _finished(self, future):
        try:
            if future.exception() is not None:
                self.errors.append(future.exception())
                return
            self._on_saved(future.result())
        finally:
            self._slots.release()


def album():
    for number in range(9):
        header = b"????" if number % 3 == 1 else b"JFIF"
        yield f"holiday-{number}.jpg", header + bytes(200)


def main():
    saved = []
    with ThrottledExecutor(2, saved.append, max_workers=2) as executor:
        wait([executor.submit(pack, name, data) for name, data in album()])
    assert len(saved) == 6, len(saved)
    assert len(executor.errors) == 3
    print("skipped:", *executor.errors)


if __name__ == "__main__":
    main()
