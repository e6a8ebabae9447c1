# expect: nothing
from concurrent.futures import ThreadPoolExecutor

TREE = {"size": 1, "children": []}
for _ in range(6):
    TREE = {"size": 1, "children": [TREE, {"size": 2, "children": []}]}


class DiskUsage:
    def __init__(self, workers=4):
        self._executor = ThreadPoolExecutor(max_workers=workers)

    def _measure(self, node):
        parts = [self._executor.submit(self._measure, child) for child in node["children"]]
        return node["size"], parts

    def total(self, root):
        total, todo = 0, [self._executor.submit(self._measure, root)]
        while todo:
            size, parts = todo.pop().result()
            total += size
            todo.extend(parts)
        return total

    def close(self):
        self._executor.shutdown()


usage = DiskUsage()
try:
    assert usage.total(TREE) == 19
finally:
    usage.close()
