# expect: worker-never-stops
"""Read platform announcements out one at a time."""

import logging
import queue
import threading
import time

log = logging.getLogger("announcer")


class Service:
    def __init__(self):
        self.running = False
        self._thread = threading.Thread(target=self._loop, name=type(self).__name__)

    def start(self):
        self.running = True
        self._thread.start()

    def stop(self):
        self.running = False
        self._thread.join()

    def _loop(self):
        while self.running:
            self.step()

    def step(self):
        raise NotImplementedError


class Announcer(Service):
    def __init__(self, speak):
        super().__init__()
        self._speak = speak
        self._scripts = queue.Queue(maxsize=10)

    def announce(self, text):
        self._scripts.put(text)

    def flush(self):
        self._scripts.join()

    def step(self):
        text = self._scripts.get()
        try:
            self._speak(text)
        except Exception:
            log.exception("the loudspeaker failed")
        finally:
            self._scripts.task_done()


def main():
    heard = []
    announcer = Announcer(heard.append)
    announcer.start()
    try:
        for platform, town in enumerate(["Leeds", "York", "Hull"], start=1):
            announcer.announce(f"The train to {town} leaves from platform {platform}")
            time.sleep(0.1)
    finally:
        announcer.flush()
        announcer.stop()
    assert len(heard) == 3, heard


if __name__ == "__main__":
    main()
