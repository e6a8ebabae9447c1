# expect: nothing
import queue
import threading

work = queue.Queue(10)


def worker():
    while True:
        try:
            job = work.get(timeout=0.2)
        except queue.Empty:
            return
        print(job)


for job in ("lint", "test", "build"):
    work.put(job)
threads = [threading.Thread(target=worker) for _ in range(2)]
for t in threads:
    t.start()
for t in threads:
    t.join()
