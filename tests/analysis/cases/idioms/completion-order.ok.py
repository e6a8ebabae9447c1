# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor


def unordered(fn, items):
    ready = queue.SimpleQueue()
    with ThreadPoolExecutor(3) as pool:
        for item in items:
            pool.submit(fn, item).add_done_callback(ready.put)
        for _ in items:
            yield ready.get().result()


assert sorted(unordered(int, ["3", "1", "2"])) == [1, 2, 3]
