# expect: nothing
import queue
import threading
import time

WINDOW = 3


class Thumbnailer(threading.Thread):
    def __init__(self):
        super().__init__()
        self.slots = threading.BoundedSemaphore(WINDOW)
        self.images = queue.SimpleQueue()
        self.made = 0

    def offer(self, image):
        self.slots.acquire()
        self.images.put(image)

    def run(self):
        for image in iter(self.images.get, None):
            try:
                time.sleep(0.002)
                self.made += 1
            finally:
                self.slots.release()


if __name__ == "__main__":
    thumbnailer = Thumbnailer()
    thumbnailer.start()
    try:
        for number in range(30):
            thumbnailer.offer(f"frame-{number}.png")
    finally:
        thumbnailer.images.put(None)
        thumbnailer.join()
    assert thumbnailer.made == 30
