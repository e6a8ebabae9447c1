# expect: nothing
import multiprocessing


def init(q):
    global progress
    progress = q


def task(n):
    progress.put(n)
    return n * n


if __name__ == "__main__":
    q = multiprocessing.Queue(16)
    with multiprocessing.Pool(2, init, (q,)) as pool:
        result = pool.map_async(task, range(4))
        for _ in range(4):
            q.get()
        print(result.get())
