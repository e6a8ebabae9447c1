# expect: nothing
import itertools
import queue
import threading
from concurrent.futures import ThreadPoolExecutor


def schedule(pool, ordered, stop):
    try:
        for n in itertools.count():
            if stop.is_set():
                break
            ordered.put(pool.submit(str, n))
    finally:
        ordered.put(None)


ordered, stop, out = queue.Queue(4), threading.Event(), []
with ThreadPoolExecutor(2) as pool:
    scheduler = threading.Thread(target=schedule, args=(pool, ordered, stop))
    scheduler.start()
    for future in iter(ordered.get, None):
        out.append(future.result())
        if len(out) == 10:
            stop.set()
    scheduler.join()
assert out[:3] == ["0", "1", "2"]
