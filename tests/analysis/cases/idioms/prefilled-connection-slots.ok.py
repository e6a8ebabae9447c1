# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor


class Pool:
    QueueCls = queue.LifoQueue

    def __init__(self, size):
        self.pool = self.QueueCls(size)
        for _ in range(size):
            self.pool.put(None)

    def request(self, path):
        conn = self.pool.get() or {"open": True}
        try:
            return path, conn["open"]
        finally:
            self.pool.put(conn)


pool = Pool(2)
with ThreadPoolExecutor(4) as ex:
    print(list(ex.map(pool.request, "abcdef")))
