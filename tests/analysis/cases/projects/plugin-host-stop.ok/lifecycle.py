import threading


class Service(threading.Thread):
    def __init__(self):
        super().__init__()
        self._halt = threading.Event()

    def on_stop(self):
        pass

    def run(self):
        while not self._halt.is_set():
            self.step()

    def stop(self):
        self._halt.set()
        self.on_stop()
        self.join()
