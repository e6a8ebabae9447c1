# expect: unbounded-queue
import queue
import threading
import time


class Camera:
    def __init__(self):
        self.frames = queue.Queue()
        self.on = True
        threading.Thread(target=self._capture, daemon=True).start()

    def _capture(self):
        while self.on:
            frame = bytes(1024)
            self.frames.put(frame)
            time.sleep(0.001)

    def read(self):
        return self.frames.get()


camera = Camera()
for _ in range(5):
    camera.read()
    time.sleep(0.08)
camera.on = False
assert camera.frames.qsize() < 20, "frames pile up"
