# expect: lock-self-deadlock
"""Render poster previews in the background, with one job for each poster at a time."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial


def render(poster):
    time.sleep(0.2)
    return f"{poster}.png"


class Previews:
    def __init__(self):
        self._renderer = ThreadPoolExecutor(max_workers=1)
        self._active = {}
        self._lock = threading.Lock()

    def request(self, poster):
        with self._lock:
            if poster in self._active:
                return self._active[poster]
            job = self._active[poster] = self._renderer.submit(render, poster)
        job.add_done_callback(partial(self._forget, poster))
        return job

    def _forget(self, poster, job):
        with self._lock:
            self._active.pop(poster, None)

    def cancel_waiting(self):
        """Drop the previews that have not started, as when the window is closed."""
        with self._lock:
            for job in list(self._active.values()):
                job.cancel()

    def close(self):
        self.cancel_waiting()
        self._renderer.shutdown()


def main():
    previews = Previews()
    try:
        jobs = [previews.request(name) for name in ("fete", "quiz", "concert", "jumble-sale")]
        assert jobs[0].result() == "fete.png"
    finally:
        previews.close()
    assert jobs[-1].cancelled()


if __name__ == "__main__":
    main()
