# expect: nothing
import json
import logging
import queue
import threading
import time


class Uploader(threading.Thread):
    daemon = True

    def __init__(self, source):
        super().__init__()
        self.source = source
        self.uploaded = []

    def next_batch(self):
        items = []
        deadline = time.monotonic() + 0.02
        while len(items) < 4:
            left = deadline - time.monotonic()
            if left <= 0:
                break
            try:
                items.append(self.source.get(timeout=left))
            except queue.Empty:
                break
        return items

    def run(self):
        while True:
            batch = self.next_batch()
            owed = len(batch)
            try:
                self.uploaded.extend(json.dumps(x) for x in batch)
            except Exception:
                logging.exception("upload")
            finally:
                while owed:
                    self.source.task_done()
                    owed -= 1


events = queue.Queue(100)
uploader = Uploader(events)
uploader.start()
for n in range(10):
    events.put(n)
events.join()
assert len(uploader.uploaded) == 10
