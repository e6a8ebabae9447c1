# expect: nothing
import queue
import threading


def produce(base, jobs, gate):
    try:
        for n in range(5):
            jobs.put(base + n)
    finally:
        gate.wait()


def main():
    jobs, seen, gate = queue.Queue(3), [], threading.Barrier(4)
    threading.Thread(target=consume, args=(jobs, seen), daemon=True).start()
    for base in (0, 10, 20):
        threading.Thread(target=produce, args=(base, jobs, gate)).start()
    gate.wait()
    jobs.join()
    assert len(seen) == 15


def consume(jobs, seen):
    while True:
        item = jobs.get()
        try:
            seen.append(item)
        finally:
            jobs.task_done()


main()
