# expect: worker-never-stops
import queue
import threading
import time


class Service(threading.Thread):
    def __init__(self):
        super().__init__()
        self._halt = threading.Event()

    @property
    def running(self):
        return not self._halt.is_set()

    def stop(self):
        self._halt.set()
        self.join()


class SerialWriter(Service):
    def __init__(self):
        super().__init__()
        self.frames = queue.Queue(8)

    def run(self):
        while self.running:
            frame = self.frames.get()
            print(frame.hex())


port = SerialWriter()
port.start()
port.frames.put(b"\x01\x02")
time.sleep(0.1)
port.stop()
