# expect: nothing
import dataclasses
import queue
import threading


@dataclasses.dataclass(frozen=True)
class Stop:
    remaining: int


def work(jobs, out):
    while True:
        job = jobs.get()
        if isinstance(job, Stop):
            if job.remaining > 1:
                jobs.put(Stop(job.remaining - 1))
            return
        out.append(job)


jobs, out = queue.Queue(5), []
workers = [threading.Thread(target=work, args=(jobs, out)) for _ in range(3)]
for w in workers:
    w.start()
for n in range(12):
    jobs.put(n)
jobs.put(Stop(len(workers)))
for w in workers:
    w.join()
assert len(out) == 12
