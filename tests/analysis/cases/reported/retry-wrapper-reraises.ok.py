# expect: nothing
import queue
import threading


class StorageError(Exception):
    pass


class Bucket:
    def upload(self, key):
        if key.endswith(".tmp"):
            raise StorageError(key)


class RetryMixin:
    attempts = 2

    def with_retries(self, key):
        for attempt in range(self.attempts):
            try:
                return self.bucket.upload(key)
            except StorageError:
                if attempt == self.attempts - 1:
                    raise


class UploadThread(RetryMixin, threading.Thread):
    def __init__(self, keys, failures):
        super().__init__(daemon=True)
        self.keys, self.failures, self.bucket = keys, failures, Bucket()

    def run(self):
        while True:
            key = self.keys.get()
            try:
                self.with_retries(key)
            except Exception as exc:
                self.failures.append(exc)
            finally:
                self.keys.task_done()


keys, failures = queue.Queue(10), []
for _ in range(2):
    UploadThread(keys, failures).start()
for key in ("a.tmp", "b.tmp", "c", "d"):
    keys.put(key)
keys.join()
