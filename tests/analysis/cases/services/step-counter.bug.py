# expect: mutated-after-put
"""Collect a pedometer's samples into batches and archive them in the background."""

import logging
import queue
import threading
import time
from dataclasses import dataclass

log = logging.getLogger("steps")


@dataclass
class Batch:
    wearer: str
    samples: list


class Archive:
    def __init__(self):
        self.totals = []

    def store(self, batch):
        time.sleep(0.05)
        self.totals.append(sum(batch.samples))


class Recorder:
    def __init__(self, wearer, archive, batch_size=4):
        self.wearer = wearer
        self.batch_size = batch_size
        self._archive = archive
        self._samples = []
        self._batches = queue.Queue(maxsize=16)
        self._uploader = threading.Thread(target=self._upload)
        self._uploader.start()

    def _upload(self):
        while True:
            batch = self._batches.get()
            if batch is None:
                return
            try:
                self._archive.store(batch)
            except Exception:
                log.exception("could not archive a batch")

    def add(self, steps):
        self._samples.append(steps)
        if len(self._samples) >= self.batch_size:
            self.flush()

    def flush(self):
        if self._samples:
            self._batches.put(Batch(self.wearer, self._samples))
            self._samples.clear()

    def close(self):
        self.flush()
        self._batches.put(None)
        self._uploader.join()


def main():
    archive = Archive()
    recorder = Recorder("Mo", archive)
    walk = [90, 110, 104, 98, 0, 12, 87, 120, 115, 60]
    try:
        for steps in walk:
            recorder.add(steps)
    finally:
        recorder.close()
    assert sum(archive.totals) == sum(walk), archive.totals


if __name__ == "__main__":
    main()
