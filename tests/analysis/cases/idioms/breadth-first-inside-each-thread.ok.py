# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor

GRAPH = {1: [2, 3], 2: [4], 3: [4], 4: []}


class Walk:
    def __init__(self, start):
        self._frontier = queue.Queue()
        self._frontier.put(start)
        self.seen = {start}

    def finish(self):
        while not self._frontier.empty():
            for node in GRAPH[self._frontier.get()]:
                if node not in self.seen:
                    self.seen.add(node)
                    self._frontier.put(node)
        return self.seen


def reach(start):
    return len(Walk(start).finish())


with ThreadPoolExecutor(2) as pool:
    assert list(pool.map(reach, GRAPH)) == [4, 2, 2, 1]
