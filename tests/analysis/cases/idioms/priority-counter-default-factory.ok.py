# expect: nothing
import dataclasses
import itertools
import math
import queue
import threading

_serial = itertools.count()


@dataclasses.dataclass(order=True)
class Job:
    priority: float
    serial: int = dataclasses.field(default_factory=_serial.__next__, init=False)
    payload: dict = None


def work(jobs, out):
    while (job := jobs.get()).payload is not None:
        out.append(job.payload["n"])


jobs, out = queue.PriorityQueue(10), []
for n in range(4):
    jobs.put(Job(n % 2, {"n": n}))
jobs.put(Job(math.inf))
worker = threading.Thread(target=work, args=(jobs, out))
worker.start()
worker.join()
assert out == [0, 2, 1, 3]
