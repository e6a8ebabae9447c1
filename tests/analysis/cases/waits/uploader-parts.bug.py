# expect: pool-starvation
import hashlib
import time
from concurrent import futures


class Uploader:
    def __init__(self):
        self._files = futures.ThreadPoolExecutor(3, thread_name_prefix="upload")
        self._parts = self._files

    def _send_part(self, chunk):
        return hashlib.sha256(chunk).hexdigest()

    def _send_parts(self, data):
        jobs = [self._parts.submit(self._send_part, data[i : i + 4]) for i in range(0, len(data), 4)]
        done, _ = futures.wait(jobs)
        return len(done)

    def _send_file(self, data):
        time.sleep(0.05)
        return self._send_parts(data)

    def upload_all(self, blobs):
        jobs = [self._files.submit(self._send_file, blob) for blob in blobs]
        return sum(job.result() for job in futures.as_completed(jobs))

    def close(self):
        self._files.shutdown()
        self._parts.shutdown()


uploader = Uploader()
assert uploader.upload_all([b"x" * 8 for _ in range(6)]) == 12
uploader.close()
