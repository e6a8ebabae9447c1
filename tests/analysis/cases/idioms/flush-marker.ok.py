# expect: nothing
import queue
import threading


class Writer:
    def __init__(self):
        self.q = queue.Queue(10)
        self.lines = []
        threading.Thread(target=self.run, daemon=True).start()

    def run(self):
        while True:
            item = self.q.get()
            if isinstance(item, threading.Event):
                item.set()
            else:
                self.lines.append(item)

    def flush(self):
        marker = threading.Event()
        self.q.put(marker)
        marker.wait()


w = Writer()
w.q.put("one")
w.flush()
assert w.lines == ["one"]
