# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor


def get_async(tasks, workers):
    finished = queue.Queue()
    ready, running, out = list(tasks), 0, []
    with ThreadPoolExecutor(workers) as pool:
        while ready or running:
            while ready and running < workers:
                pool.submit(abs, ready.pop()).add_done_callback(finished.put)
                running += 1
            out.append(finished.get().result())
            running -= 1
    return out


assert len(get_async(range(9), 2)) == 9
