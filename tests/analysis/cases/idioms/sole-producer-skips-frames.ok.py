# expect: nothing
import queue
import threading


class Camera(threading.Thread):
    def __init__(self):
        super().__init__()
        self._frames = queue.Queue(maxsize=2)
        self.skipped = 0

    @property
    def backed_up(self):
        return self._frames.full()

    def run(self):
        try:
            for number in range(200):
                if self.backed_up:
                    self.skipped += 1
                    continue
                self._frames.put_nowait(number)
        finally:
            self._frames.put(None)

    def __iter__(self):
        return iter(self._frames.get, None)


camera = Camera()
camera.start()
shown = list(camera)
camera.join()
assert len(shown) + camera.skipped == 200
