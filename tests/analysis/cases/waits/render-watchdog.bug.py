# expect: dead-process-wait
import multiprocessing
import threading
import time


class Renderer(multiprocessing.Process):
    def __init__(self, scene):
        super().__init__(daemon=True)
        self.scene = scene
        self.output = multiprocessing.Queue(1)

    def run(self):
        time.sleep(self.scene["cost"])
        self.output.put(b"image")


def render(scene, limit):
    worker = Renderer(scene)
    worker.start()
    watchdog = threading.Timer(limit, worker.terminate)
    watchdog.start()
    try:
        return worker.output.get()
    finally:
        watchdog.cancel()
        worker.join()


if __name__ == "__main__":
    print(render({"cost": 2}, limit=0.1))
