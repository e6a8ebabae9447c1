# expect: nothing
import queue
import threading


class Requests:
    def __init__(self, q, active):
        self._q, self._active = q, active

    def __iter__(self):
        while True:
            try:
                item = self._q.get(timeout=0.05)
            except queue.Empty:
                if not self._active.is_set():
                    return
                continue
            if item is None:
                return
            if not self._active.is_set():
                self._q.put(item)
                return
            yield item


q, active = queue.Queue(10), threading.Event()
active.set()
t = threading.Thread(target=lambda: print(list(Requests(q, active))))
t.start()
q.put("ack")
q.put(None)
t.join()
