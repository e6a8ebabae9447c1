# expect: nothing
import queue
import threading


class Manager:
    def __init__(self):
        self.work_ids = queue.Queue()
        self.call_queue = queue.Queue(3)

    def add_call_items(self):
        while True:
            if self.call_queue.full():
                return
            try:
                work_id = self.work_ids.get(block=False)
            except queue.Empty:
                return
            else:
                self.call_queue.put(work_id, block=True)


def work(calls, results):
    for item in iter(calls.get, None):
        results.put(item)


m, results = Manager(), queue.Queue(8)
for i in range(8):
    m.work_ids.put(i)


t = threading.Thread(target=work, args=(m.call_queue, results))
t.start()
for _ in range(8):
    m.add_call_items()
    results.get()


m.call_queue.put(None)
t.join()
