# expect: extra-task-done
"""Save pedometer readings in batches, when a batch is full or the walker pauses."""

import logging
import queue
import threading
from concurrent.futures import ThreadPoolExecutor

log = logging.getLogger("steps")


class Diary:
    def __init__(self):
        self.batches = []
        self.updated = threading.Event()

    def save(self, batch):
        self.batches.append(tuple(batch))
        self.updated.set()


class Batcher:
    STOP = object()

    def __init__(self, save, size=10, linger=0.05):
        self._save = save
        self._size = size
        self._linger = linger
        self._readings = queue.Queue(maxsize=100)
        self._batch = []

    def record(self, steps):
        self._readings.put(steps)

    def finish(self):
        self._readings.put(self.STOP)

    def _write_out(self):
        batch, self._batch = self._batch, []
        if batch:
            try:
                self._save(batch)
            except Exception:
                log.exception("could not save %d readings", len(batch))

    def serve(self):
        while True:
            try:
                steps = self._readings.get(timeout=self._linger)
            except queue.Empty:
                steps = None
            try:
                if steps is self.STOP:
                    self._write_out()
                    return
                if steps is not None:
                    self._batch.append(steps)
                if steps is None or len(self._batch) >= self._size:
                    self._write_out()
            finally:
                self._readings.task_done()


def main():
    diary = Diary()
    batcher = Batcher(diary.save)
    with ThreadPoolExecutor(max_workers=1) as executor:
        serving = executor.submit(batcher.serve)
        try:
            for steps in (40, 52, 61):
                batcher.record(steps)
            diary.updated.wait(timeout=2)
            batcher.record(17)
        finally:
            batcher.finish()
        serving.result()
    assert sum(map(sum, diary.batches)) == 170, diary.batches


if __name__ == "__main__":
    main()
