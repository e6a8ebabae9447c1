# expect: nothing
"""A diary whose writer thread ends when the diary is closed or collected."""

import gc
import queue
import threading
import weakref


def _write_entries(entries, pages):
    while (entry := entries.get()) is not None:
        try:
            bed, litres = entry
            pages.append(f"{bed}: {float(litres):.1f} l")
        except Exception as exc:
            pages.append(f"unreadable entry: {exc}")


def _finish(entries, writer):
    entries.put(None)
    if writer is not threading.current_thread():
        writer.join()


class Diary:
    def __init__(self, pages):
        self._entries = queue.Queue(16)
        writer = threading.Thread(target=_write_entries, args=(self._entries, pages), daemon=True)
        writer.start()
        # A finalizer runs once only, and at interpreter exit at the latest.
        self.close = weakref.finalize(self, _finish, self._entries, writer)

    def watered(self, bed, litres):
        if not self.close.alive:
            raise ValueError("the diary is closed")
        self._entries.put((bed, litres))


def main():
    pages = []
    diary = Diary(pages)
    diary.watered("beans", "4")
    diary.watered("roses", "plenty")
    del diary
    gc.collect()
    assert len(pages) == 2, pages


main()
