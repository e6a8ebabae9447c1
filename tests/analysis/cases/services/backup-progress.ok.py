# expect: nothing
"""Draw a backup's progress line from a background thread."""

import io
import threading
import time


class ProgressLine:
    def __init__(self, total, out, refresh=0.01):
        self.total = total
        self._out = out
        self._refresh = refresh
        self._done = 0
        self._lock = threading.RLock()
        self._halt = threading.Event()
        self._painter = None

    def __enter__(self):
        self._painter = threading.Thread(target=self._paint_loop, daemon=True)
        self._painter.start()
        return self

    def __exit__(self, *exc_info):
        self.finish()

    def advance(self):
        with self._lock:
            self._done += 1

    def paint(self):
        with self._lock:
            self._out.write(f"\r{self._done}/{self.total}")

    def _paint_loop(self):
        while not self._halt.wait(self._refresh):
            self.paint()
        self.paint()

    def _stop_painter(self):
        self._halt.set()
        if self._painter is not None:
            self._painter.join()
            self._painter = None

    def finish(self):
        self._stop_painter()
        with self._lock:
            self._out.write(" done\n")


def main():
    folders = ["letters", "photos", "taxes", "music"]
    screen = io.StringIO()
    with ProgressLine(len(folders), screen) as progress:
        for _ in folders:
            time.sleep(0.02)
            progress.advance()
    assert screen.getvalue().endswith("4/4 done\n")


if __name__ == "__main__":
    main()
