# expect: nothing
import queue
import sys
import threading


class Listener:
    _sentinel = None

    def __init__(self, q):
        self.queue = q

    def dequeue(self, block):
        return self.queue.get(block)

    def handle(self, record):
        try:
            sys.stdout.write(record)
        except Exception:
            pass

    def _monitor(self):
        q = self.queue
        has_task_done = hasattr(q, "task_done")
        while True:
            try:
                record = self.dequeue(True)
                if record is self._sentinel:
                    if has_task_done:
                        q.task_done()
                    break
                self.handle(record)
                if has_task_done:
                    q.task_done()
            except queue.Empty:
                break


q = queue.Queue(10)
listener = Listener(q)
t = threading.Thread(target=listener._monitor)
t.start()
q.put("x")
q.put(listener._sentinel)
q.join()
t.join()
