# expect: nothing
import queue
import threading


class Recent:
    def __init__(self):
        self._q = queue.Queue(3)
        self._lock = threading.Lock()

    def add(self, item):
        with self._lock:
            if self._q.full():
                self._q.get_nowait()
            self._q.put_nowait(item)

    def pop(self):
        with self._lock:
            return None if self._q.empty() else self._q.get_nowait()


recent = Recent()


def churn():
    for n in range(20):
        recent.add(n)
        recent.add(n)
        recent.pop()


threads = [threading.Thread(target=churn) for _ in range(3)]
for t in threads:
    t.start()
for t in threads:
    t.join()
