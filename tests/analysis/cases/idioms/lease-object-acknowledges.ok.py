# expect: nothing
import logging
import queue
import threading


class Lease:
    def __init__(self, source):
        self._source = source

    def __enter__(self):
        return self._source.get()

    def __exit__(self, kind, exc, tb):
        self._source.task_done()
        if exc is not None:
            logging.warning("job failed: %s", exc)
        return isinstance(exc, Exception)


def work(jobs, out):
    while True:
        with Lease(jobs) as text:
            out.append(int(text))


jobs, out = queue.Queue(4), []
threading.Thread(target=work, args=(jobs, out), daemon=True).start()
for text in ["1", "x", "3"]:
    jobs.put(text)
jobs.join()
assert out == [1, 3]
