# expect: nothing
import logging
import queue
import threading


class Elastic:
    def __init__(self):
        self._jobs = queue.Queue(32)
        self._size = 0
        self._threads = []

    def _work(self):
        while (job := self._jobs.get()) is not None:
            try:
                job()
            except Exception:
                logging.exception("job")

    def resize(self, size):
        while self._size < size:
            thread = threading.Thread(target=self._work)
            thread.start()
            self._threads.append(thread)
            self._size += 1
        while self._size > size:
            self._jobs.put(None)
            self._size -= 1

    def submit(self, job):
        self._jobs.put(job)

    def close(self):
        self.resize(0)
        for thread in self._threads:
            thread.join()


pool, out = Elastic(), []
pool.resize(4)
pool.submit(lambda: out.append(1))
pool.resize(2)
pool.submit(lambda: out.append(2))
pool.close()
assert sorted(out) == [1, 2]
