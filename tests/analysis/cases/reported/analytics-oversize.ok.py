# expect: nothing
import queue
import sys
import threading

MAX_MSG = 40


class Consumer(threading.Thread):
    def __init__(self, events):
        super().__init__(daemon=True)
        self.events = events

    def next(self):
        items = []
        while len(items) < 10:
            try:
                item = self.events.get(block=True, timeout=0.05)
            except queue.Empty:
                break
            if len(item) > MAX_MSG:
                print("item too large, dropping")
                self.events.task_done()
                continue
            items.append(item)
        return items

    def run(self):
        while True:
            batch = self.next()
            if not batch:
                continue
            try:
                sys.stdout.write(",".join(batch))
            except Exception as exc:
                print("upload failed", exc)
            finally:
                for _ in batch:
                    self.events.task_done()


events = queue.Queue(1000)
Consumer(events).start()
for event in ("signup", "x" * 99, "login"):
    events.put(event)


events.join()
