# expect: nothing
import logging
import queue
import threading


class Service:
    def __init__(self):
        self._jobs = queue.Queue(8)
        self.done = []
        self._spawn()

    def _spawn(self):
        threading.Thread(target=self._bootstrap, daemon=True).start()

    def _bootstrap(self):
        try:
            self._serve()
        except Exception as exc:
            logging.warning("worker crashed (%s); replacing it", exc)
            self._spawn()

    def _serve(self):
        while True:
            job = self._jobs.get()
            try:
                if job < 0:
                    raise ValueError(job)
                self.done.append(job)
            finally:
                self._jobs.task_done()

    def process(self, jobs):
        for job in jobs:
            self._jobs.put(job)
        self._jobs.join()
        return self.done


assert Service().process([1, -1, 2, -2, 3]) == [1, 2, 3]
