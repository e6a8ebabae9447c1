# expect: nothing
import queue
import threading


class Sensor:
    def __init__(self):
        self._samples = queue.Queue(1000)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._sample)

    def start(self):
        self._thread.start()

    def _sample(self):
        while not self._closed.wait(0.005):
            self._samples.put(21.5)

    def read(self):
        while not self._closed.is_set():
            try:
                return self._samples.get(timeout=0.02)
            except queue.Empty:
                continue
        raise EOFError

    def close(self):
        self._closed.set()
        self._thread.join()


sensor = Sensor()
sensor.start()
threading.Timer(0.05, sensor.close).start()
try:
    while True:
        print(sensor.read())
except EOFError:
    print("closed")
