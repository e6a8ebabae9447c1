# expect: blocking-under-lock
import queue
import threading
import time


class BasePool:
    def __init__(self, limit):
        self._lock = threading.RLock()
        self._idle = queue.Queue(limit)
        self._limit, self._made, self._busy = limit, 0, set()

    def _wait_for_idle(self):
        return self._idle.get()

    def release(self, conn):
        with self._lock:
            self._busy.discard(conn)
            self._idle.put(conn)


class Pool(BasePool):
    def acquire(self):
        with self._lock:
            if self._made < self._limit:
                self._made += 1
                conn = object()
            else:
                conn = self._wait_for_idle()
            self._busy.add(conn)
            return conn


def query(pool):
    conn = pool.acquire()
    try:
        time.sleep(0.02)
    finally:
        pool.release(conn)


pool = Pool(2)
threads = [threading.Thread(target=query, args=(pool,)) for _ in range(4)]
for t in threads:
    t.start()
for t in threads:
    t.join()
