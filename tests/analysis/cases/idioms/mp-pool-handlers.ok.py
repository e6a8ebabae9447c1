# expect: nothing
import multiprocessing
import queue
import threading


def worker(inq, outq):
    put, get = outq.put, inq.get
    while True:
        task = get()
        if task is None:
            break
        try:
            result = (True, 10 // task)
        except Exception as e:
            result = (False, e)
        put(result)


def handle_tasks(tasks, put, pool):
    for task in iter(tasks.get, None):
        put(task)
    for p in pool:
        put(None)


if __name__ == "__main__":
    inq, outq = multiprocessing.SimpleQueue(), multiprocessing.SimpleQueue()
    tasks = queue.SimpleQueue()
    pool = [multiprocessing.Process(target=worker, args=(inq, outq)) for _ in range(2)]
    for p in pool:
        p.start()
    handler = threading.Thread(target=handle_tasks, args=(tasks, inq.put, pool))
    handler.start()
    for i in range(4):
        tasks.put(i)
    tasks.put(None)
    print([outq.get() for _ in range(4)])
    handler.join()
    for p in pool:
        p.join()
