# expect: nothing
import queue
import threading
import time


class Periodic(threading.Thread):
    def __init__(self):
        super().__init__()
        self.stopping = threading.Event()

    def run(self):
        while not self.stopping.is_set():
            try:
                self.tick()
            except TimeoutError:
                continue


class Sender(Periodic):
    def __init__(self, wire):
        super().__init__()
        self.outgoing = queue.Queue(10)
        self.wire = wire

    def tick(self):
        try:
            packet = self.outgoing.get(timeout=0.02)
        except queue.Empty:
            return
        self.wire.append(packet)


wire = []
sender = Sender(wire)
sender.start()
time.sleep(0.1)
sender.outgoing.put("hello")
time.sleep(0.1)
sender.stopping.set()
sender.join()
assert wire == ["hello"]
