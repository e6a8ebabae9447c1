# expect: nothing
import multiprocessing
import queue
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
        while True:
            alive = worker.is_alive()
            try:
                return worker.output.get(True, 0.05)
            except queue.Empty:
                if not alive:
                    return None
    finally:
        watchdog.cancel()
        worker.join()


if __name__ == "__main__":
    print(render({"cost": 2}, limit=0.1))
