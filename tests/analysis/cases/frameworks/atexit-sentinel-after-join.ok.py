# expect: nothing
import atexit
import queue
import threading

jobs = queue.Queue(maxsize=8)
done = []


def work():
    while True:
        job = jobs.get()
        if job is None:
            break
        done.append(job)
        jobs.task_done()


def stop():
    jobs.put(None)
    worker.join()


worker = threading.Thread(target=work, daemon=True)
worker.start()
atexit.register(stop)
jobs.put("report")
jobs.join()
assert done == ["report"]
