# expect: unbounded-queue
import queue
import threading
import time


class Capture:
    def __init__(self):
        self.frames = queue.Queue()
        self.stopped = False

    def start(self):
        threading.Thread(target=self.update, daemon=True).start()
        return self

    def update(self):
        while not self.stopped:
            time.sleep(0.0005)
            self.frames.put(bytes(1000))

    def read(self):
        return self.frames.get()

    def backlog(self):
        return self.frames.qsize()


capture = Capture().start()
for _ in range(5):
    capture.read()
    time.sleep(0.08)


capture.stopped = True
assert capture.backlog() < 20
