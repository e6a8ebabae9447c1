# expect: nothing
import collections
import itertools
from concurrent.futures import ThreadPoolExecutor


class Window:
    def __init__(self, size):
        self._size = size
        self._futures = collections.deque()

    def push(self, future):
        self._futures.append(future)
        if len(self._futures) >= self._size:
            return [self._futures.popleft().result()]
        return []


def results(pool):
    window = Window(4)
    for n in itertools.count():
        yield from window.push(pool.submit(pow, n, 2))


with ThreadPoolExecutor(2) as pool:
    assert list(itertools.islice(results(pool), 4)) == [0, 1, 4, 9]
