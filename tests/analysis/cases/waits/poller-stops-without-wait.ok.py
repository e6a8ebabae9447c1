# expect: nothing
import threading


class Poller(threading.Thread):
    def __init__(self, readings):
        super().__init__()
        self._readings = iter(readings)
        self._quit = threading.Event()
        self.exhausted = threading.Event()
        self.seen = []

    def run(self):
        while not self._quit.wait(0.005):
            value = next(self._readings, None)
            if value is None:
                self.close(wait=False)
                self.exhausted.set()
            else:
                self.seen.append(value)

    def close(self, wait=True):
        self._quit.set()
        if wait:
            self.join()


poller = Poller([1, 2, 3])
poller.start()
poller.exhausted.wait()
poller.close()
assert poller.seen == [1, 2, 3]
