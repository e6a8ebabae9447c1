# expect: nothing
import queue
import threading
import time


class SessionPool:
    def __init__(self):
        self._lock = threading.Lock()
        self._free = queue.LifoQueue(1)
        self._free.put("session")
        self.in_use = 0

    def checkout(self):
        session = self._free.get()
        with self._lock:
            self.in_use += 1
        return session

    def checkin(self, session):
        with self._lock:
            self.in_use -= 1
            self._free.put(session)


def request(pool):
    session = pool.checkout()
    time.sleep(0.1)
    pool.checkin(session)


pool = SessionPool()
threads = [threading.Thread(target=request, args=(pool,)) for _ in range(2)]
for t in threads:
    t.start()


for t in threads:
    t.join()
