# expect: wait-outside-loop, hand-rolled-queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor


class Pool:
    def __init__(self):
        self._idle = []
        self._cond = threading.Condition()

    def acquire(self):
        with self._cond:
            if not self._idle:
                self._cond.wait()
            return self._idle.pop()

    def release(self, conn):
        with self._cond:
            self._idle.append(conn)
            self._cond.notify_all()


def query(pool):
    conn = pool.acquire()
    time.sleep(0.1)
    pool.release(conn)


pool = Pool()
with ThreadPoolExecutor(2) as ex:
    futures = [ex.submit(query, pool) for _ in range(2)]
    time.sleep(0.1)
    pool.release("conn")
    for f in futures:
        f.result()
