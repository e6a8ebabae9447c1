# expect: nothing
import threading
import time
from concurrent.futures import ThreadPoolExecutor


class Subscriber:
    def __init__(self):
        self.pool = ThreadPoolExecutor(2)
        self.slots = threading.BoundedSemaphore(8)
        self.finished = []
        self.received = 0

    def poll(self):
        time.sleep(0.0005)
        self.received += 1
        return b"message"

    def handle(self, message):
        time.sleep(0.02)
        self.finished.append(message)

    def run(self, stop):
        while not stop.is_set():
            message = self.poll()
            self.slots.acquire()
            future = self.pool.submit(self.handle, message)
            future.add_done_callback(lambda _: self.slots.release())


stop = threading.Event()
threading.Timer(0.4, stop.set).start()
sub = Subscriber()
sub.run(stop)
sub.pool.shutdown(cancel_futures=True)
assert sub.received - len(sub.finished) < 20
