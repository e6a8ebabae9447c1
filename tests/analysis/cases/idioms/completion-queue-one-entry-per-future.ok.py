# expect: nothing
"""put is passed as a callback; there is one entry per future and as many gets."""

from concurrent.futures import ThreadPoolExecutor
from queue import Queue


def cubes():
    numbers = [1, 2, 3, 4]
    completed = Queue()
    with ThreadPoolExecutor(max_workers=2) as pool:
        for number in numbers:
            pool.submit(pow, number, 3).add_done_callback(completed.put)
        return sorted(completed.get().result() for _ in numbers)


assert cubes() == [1, 8, 27, 64]
