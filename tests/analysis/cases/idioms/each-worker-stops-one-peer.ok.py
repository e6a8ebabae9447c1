# expect: nothing
import contextlib
import queue
import threading


class Worker(threading.Thread):
    def __init__(self, jobs, out):
        super().__init__()
        self.jobs, self.out = jobs, out
        self.start()

    def request_stop(self):
        self.jobs.put(None)

    def run(self):
        for job in iter(self.jobs.get, None):
            self.out.append(job)


jobs, out = queue.Queue(4), []
with contextlib.ExitStack() as joins, contextlib.ExitStack() as stops:
    for _ in range(3):
        worker = Worker(jobs, out)
        joins.callback(worker.join)
        stops.callback(worker.request_stop)
    for n in range(10):
        jobs.put(n)
assert len(out) == 10
