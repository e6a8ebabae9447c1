# expect: nothing
import queue
import threading
import time


class Batcher:
    def __init__(self):
        self.out = queue.Queue(10)
        self.points = []
        self.written = []

    def add(self, point):
        self.points.append(point)
        if len(self.points) >= 2:
            self.out.put(self.points)
            self.points = []

    def writer(self):
        for batch in iter(self.out.get, None):
            time.sleep(0.05)
            self.written.extend(batch)


batcher = Batcher()
thread = threading.Thread(target=batcher.writer)
thread.start()
for point in range(4):
    batcher.add(point)


batcher.out.put(None)
thread.join()
assert batcher.written == [0, 1, 2, 3]
