# expect: nothing
import functools
import logging
import queue
import threading


class Crew:
    def __init__(self, size):
        self._jobs = queue.Queue(16)
        self._threads = [threading.Thread(target=self._work) for _ in range(size)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self._jobs.put

    def _work(self):
        for job in iter(self._jobs.get, None):
            try:
                job()
            except Exception:
                logging.exception("job")
            finally:
                self._jobs.task_done()

    def __exit__(self, *exc):
        self._jobs.join()
        list(map(self._jobs.put, [None] * len(self._threads)))
        while self._threads:
            self._threads.pop().join()


done = []
with Crew(3) as submit:
    for n in range(9):
        submit(functools.partial(done.append, n))
assert len(done) == 9
